import { Autopilot, Ghost } from "tickloom/components/maze";
import { defineView, panAndZoom } from "tickloom/io/browser";
import { createCards } from "./cards.ts";
import { MOST_SHOWN, Overlay } from "./overlay.ts";
import { createPanel } from "./panel.ts";
import "./view.css";

/** One view for all three scenes. */
export default defineView((stage) => {
  const { world } = stage.engine;
  const isHorde = world.query(Ghost).length > MOST_SHOWN;
  const overlay = new Overlay(stage);
  overlay.isOn = world.query(Autopilot).length > 0 && !isHorde;
  if (isHorde) panAndZoom(stage);

  stage.root.classList.add("wick");
  stage.root.style.setProperty(
    "--sprites",
    `url(${JSON.stringify(stage.assetUrl("./art/sprites.svg"))})`,
  );
  stage.root.append(overlay.canvas, createPanel(stage, overlay), ...createCards(stage));
});
