import { Autopilot, Ghost } from "tickloom/components/maze";
import { defineView, panAndZoom, touchControls } from "tickloom/io/browser";
import { createCards } from "./cards.ts";
import { MOST_SHOWN, Overlay } from "./overlay.ts";
import { createPanel } from "./panel.ts";
import "./view.css";

/** One view for all three scenes. */
export default defineView((stage) => {
  const { world } = stage.engine;
  const isHorde = world.query(Ghost).length > MOST_SHOWN;
  const overlay = new Overlay(stage);
  const isWatched = world.query(Autopilot).length > 0;
  overlay.isOn = isWatched && !isHorde;
  if (isHorde) panAndZoom(stage);
  if (!isWatched) touchControls(stage, { stick: { x: "stickX", y: "stickY" }, floating: true });

  stage.root.classList.add("wick");
  stage.root.style.setProperty(
    "--sprites",
    `url(${JSON.stringify(stage.assetUrl("./art/sprites.svg"))})`,
  );
  stage.root.append(overlay.canvas, createPanel(stage, overlay), ...createCards(stage));
});
