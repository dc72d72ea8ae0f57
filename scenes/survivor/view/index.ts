import { defineView, touchControls } from "tickloom/io/browser";
import { isPlaying } from "../night.ts";
import { createHud } from "./hud.ts";
import { createMenus } from "./menus.ts";
import { createOffer } from "./offer.ts";
import "./view.css";

export default defineView((stage) => {
  const parts = [createHud(), createOffer(stage), createMenus(stage)];
  stage.root.classList.add("survivor");
  stage.root.style.setProperty("--icons", `url("${stage.assetUrl("./art/icons.svg")}")`);
  stage.root.append(...parts.map((part) => part.element));
  const controls = touchControls(stage, { stick: { x: "across", y: "up" }, floating: true });
  stage.onFrame(() => {
    controls.hidden = !isPlaying(stage.engine.world);
    for (const part of parts) part.show(stage.engine.world);
  });
});
