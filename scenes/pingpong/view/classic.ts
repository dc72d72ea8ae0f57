import { defineView, el, menu, setText, touchControls } from "tickloom/io/browser";

/** The classic scene stops at the first miss. This says so, and offers another go. */
export default defineView((stage) => {
  const again = () => stage.restart();
  const result = el("p", { className: "tl-muted" });
  const ending = el(
    "div",
    { className: "tl-panel tl-stack tl-centre", role: "status", hidden: true },
    el("h2", { className: "tl-title" }, "Missed!"),
    result,
    el("button", { className: "tl-button tl-primary", onclick: again }, "Play again"),
  );
  touchControls(stage, { stick: { x: "move" } });
  stage.root.append(menu(stage, ending));

  stage.onFrame(() => {
    const { outcome, tick, world } = stage.engine;
    ending.hidden = outcome !== "missed";
    if (ending.hidden) return;
    setText(result, `The ball stayed up for ${(tick * world.deltaTime).toFixed(1)} seconds.`);
  });
});
