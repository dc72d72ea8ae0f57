import { defineView, touchControls } from "tickloom/io/browser";

/** All else is drawn by the scene. */
export default defineView((stage) => {
  touchControls(stage, { stick: { x: "move" }, buttons: { Jump: "jump" } });
});
