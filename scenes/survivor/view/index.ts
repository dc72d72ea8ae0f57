import { defineView } from "tickloom/io/browser";
import { createHud } from "./hud.ts";
import { createMenus } from "./menus.ts";
import { createOffer } from "./offer.ts";
import "./view.css";

export default defineView((stage) => {
  const parts = [createHud(), createOffer(), createMenus()];
  stage.root.classList.add("survivor");
  stage.root.style.setProperty("--icons", `url("${stage.assetUrl("./art/icons.svg")}")`);
  stage.root.append(...parts.map((part) => part.element));
  stage.onFrame(() => {
    for (const part of parts) part.show(stage.engine.world);
  });
});
