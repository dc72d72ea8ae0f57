import { CommandRefused } from "tickloom";
import { defineView, el, setText } from "tickloom/io/browser";
import { Build, Plot } from "../building.ts";
import { isPlaying, Player } from "../enemies.ts";

export default defineView((stage) => {
  const build = () => {
    const { world } = stage.engine;
    const plot = world.query(Plot).find((id) => world.read(id, Plot).tower === 0);
    stage.engine.send(Build, { plot: plot ?? 0 });
  };

  const lives = el("b");
  const notice = el("p", { className: "tl-bottom" });
  const ending = el(
    "div",
    { className: "tl-panel tl-stack tl-centre" },
    el("h1", { className: "tl-title" }, "The keep has fallen"),
    el("button", { className: "tl-button tl-primary", onclick: () => stage.restart() }, "Again"),
  );
  const bar = el(
    "div",
    { className: "tl-panel tl-row tl-top-left" },
    el("div", { className: "tl-stat" }, "Lives", lives),
    el("button", { className: "tl-button tl-primary", onclick: build }, "Build"),
  );
  stage.root.append(bar, notice, ending);

  stage.onFrame(() => {
    const { world } = stage.engine;
    setText(lives, world.read(Player).lives);
    ending.hidden = isPlaying(world);
  });
  stage.watch(CommandRefused, ({ reason }) => setText(notice, reason));
  stage.onReset(() => setText(notice, ""));
});
