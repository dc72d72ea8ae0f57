import { defineView } from "tickloom/io/browser";
import { createGhosts } from "./ghosts.ts";
import { createHud } from "./hud.ts";
import { createRewinder } from "./rewinder.ts";
import "./view.css";

export default defineView((stage) => {
  stage.root.classList.add("sling");
  stage.root.append(createGhosts(stage), ...createHud(stage), createRewinder(stage));
});
