import { defineView, el, setText } from "tickloom/io/browser";
import { Tally } from "./rules.ts";

export default defineView((stage) => {
  const jumps = el("b");
  const restart = () => stage.restart();
  stage.root.append(
    el(
      "div",
      { className: "tl-panel tl-row tl-top-left" },
      el("div", { className: "tl-stat" }, "Jumps", jumps),
      el("button", { className: "tl-button tl-primary", "data-control": "jump" }, "Jump"),
      el("button", { className: "tl-button", onclick: restart }, "Restart"),
    ),
  );
  stage.onFrame(() => setText(jumps, stage.engine.world.resource(Tally).jumps));
});
