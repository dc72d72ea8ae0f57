import { el, setText } from "../../browser/element.ts";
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
  // Online there are no seats here to show, so the button leads straight to the controls.
  const isOnline = () => stage.engine.onlinePlayer !== undefined;
  const onclick = () => (isOnline() ? opener.click() : unfold());
  const folded = el("button", { className: "tl-button", onclick });
  const content = el("div", { className: "tl-row" }, createSeatList(stage, players), opener);
  const bar = el("div", { className: "tl-join", hidden: true }, content, folded);
  stage.onFrame(() => {
    const { seats } = players;
    const state = JSON.stringify(seats);
    const isNeeded = seats.every(({ device }) => !device) || seats.some((it) => it.isUnplugged);
    if (state !== seen || isNeeded) unfold();
    seen = state;
    bar.hidden = seats.length === 0 && !isOnline();
    content.hidden = isOnline() || performance.now() >= openUntil;
    setText(folded, isOnline() ? "Controls" : "Players");
    folded.hidden = !content.hidden;
  });
  return bar;
}
