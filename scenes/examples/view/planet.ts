import { defineView, touchControls } from "tickloom/io/browser";

export default defineView((stage) => {
  touchControls(stage, { stick: { x: "drive" }, floating: true });
});
