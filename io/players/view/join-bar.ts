import { el } from "../../browser/element.ts";
import type { Stage } from "../../browser/stage.ts";
import type { Players } from "../players.ts";
import { createSeatList } from "./seat-list.ts";

/** Milliseconds for which the bar stays open after somebody has come or gone. */
const LINGER = 8000;

/** What a scene with players gets with no code. Once people are playing, it folds into one button. */
export function createJoinBar(stage: Stage, players: Players, opener: HTMLElement): HTMLElement {
  let openUntil = 0;
  let seen = "";
  const unfold = () => {
    openUntil = performance.now() + LINGER;
  };
  const folded = el("button", { className: "tl-button", onclick: unfold }, "Players");
  const content = el("div", { className: "tl-row" }, createSeatList(stage, players), opener);
  const bar = el("div", { className: "tl-join", hidden: true }, content, folded);
  stage.onFrame(() => {
    const { seats } = players;
    const state = JSON.stringify(seats);
    const isNeeded = seats.every(({ device }) => !device) || seats.some((it) => it.isUnplugged);
    if (state !== seen || isNeeded) unfold();
    seen = state;
    bar.hidden = seats.length === 0;
    content.hidden = performance.now() >= openUntil;
    folded.hidden = !content.hidden;
  });
  return bar;
}
