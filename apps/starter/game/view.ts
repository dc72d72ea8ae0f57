import { defineView, el, menu, setText } from "tickloom/io/browser";
import { Best, Round } from "./data.ts";
import { STREAK_SECONDS } from "./rules.ts";
import "./view.css";

// The view reads the world in each frame and keeps nothing, so it rewinds with the game.
export default defineView((stage) => {
  const [score, best, worth, result] = [el("b"), el("b"), el("h1"), el("p")];
  const fuse = el("progress", { max: STREAK_SECONDS });
  const streak = el("div", { className: "tl-top streak" }, worth, fuse);
  const hint = el(
    "div",
    { className: "tl-centre card hint" },
    el("h1", {}, "Firefly"),
    el("p", {}, "Gather the lights with the arrows, or drag. Be quick, and each is worth more."),
  );
  const ending = el(
    "div",
    { className: "tl-centre tl-panel card" },
    el("h1", {}, "Stung!"),
    result,
    el("button", { className: "tl-button tl-primary", "data-control": "again" }, "Again (Space)"),
  );
  stage.root.append(
    el("div", { className: "tl-top-left tl-stat" }, "Score", score),
    el("div", { className: "tl-top-right tl-stat" }, "Best", best),
    streak,
    hint,
    menu(stage, ending),
  );

  stage.onFrame(() => {
    const { world, storage } = stage.engine;
    const round = world.read(Round);
    const record = storage.getOption(Best) ?? 0;
    setText(score, round.score);
    setText(best, record);
    setText(worth, `× ${round.streak + 1}`);
    setText(
      result,
      round.score === record ? `${record} is your best yet.` : `You made ${round.score}.`,
    );
    fuse.value = round.streakLeft;
    streak.hidden = round.streak === 0 || round.isOver;
    hint.hidden = round.score > 0;
    ending.hidden = !round.isOver;
  });
});
