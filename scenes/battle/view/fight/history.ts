import { STAGES } from "tickloom/components/battle";
import { el, type Stage } from "tickloom/io/browser";
import { box, button, redraw, whenChanged } from "../widgets.ts";
import type { Chapter, Playback } from "./playback.ts";
import "./history.css";

const LABELS = {
  Started: "Start",
  WaitingForActions: "Choose",
  ActionsReceived: "Order",
  ExecutingActions: "Act",
  Ended: "End",
};

/** A row for each turn, with a button for each of its stages. */
export function createHistory(stage: Stage, playback: Playback) {
  const list = el("ol", { className: "turns", "aria-label": "Turns", onkeydown: walk });
  const controls = box("controls");
  const buttons: HTMLButtonElement[] = [];
  let drawn: readonly Chapter[] = [];
  let current: HTMLButtonElement | undefined;

  const showControls = whenChanged(({ isBackward, isInPast, isPaused }: Record<string, boolean>) =>
    redraw(
      controls,
      button("Play backward", () => (isBackward ? playback.pause() : playback.playBackward()), {
        "aria-pressed": isBackward,
      }),
      isPaused || isBackward
        ? button("Play", () => playback.replay(), { "data-key": "pace" })
        : button("Pause", () => playback.pause(), { "data-key": "pace" }),
      button("Latest", () => playback.toLatest(), { disabled: !isInPast }),
    ),
  );

  /** The list is one stop for Tab, and the arrows move through it. At its ends, the menu has them. */
  function walk(event: KeyboardEvent): void {
    const row = STAGES.length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row }[event.key];
    if (step === undefined) return;
    const from = buttons.indexOf(event.target as HTMLButtonElement);
    const to = Math.max(0, Math.min(buttons.length - 1, from + step));
    if (to === from) return;
    event.preventDefault();
    playback.jumpTo(to);
    buttons[to].focus();
  }

  function addButton({ turn, stage, replacing }: Chapter, index: number): void {
    if (stage === "Started") {
      const heading = el(
        "b",
        { title: replacing ? "Replacing the fainted" : "" },
        replacing ? "↳" : turn,
      );
      list.append(el("li", {}, heading));
    }
    const name = `Turn ${turn}${replacing ? ", replacing" : ""}: ${LABELS[stage]}`;
    const properties = { className: "", tabIndex: -1, title: stage, "aria-label": name };
    buttons[index] = button(LABELS[stage], () => playback.jumpTo(index), properties);
    list.lastElementChild?.append(buttons[index]);
  }

  function showChapters(chapters: readonly Chapter[]): void {
    const isLonger = drawn.every(({ tick }, at) => chapters[at]?.tick === tick);
    if (!isLonger) {
      list.replaceChildren();
      buttons.length = 0;
    }
    for (let at = buttons.length; at < chapters.length; at++) addButton(chapters[at], at);
    drawn = chapters;
  }

  function scrollToPresent(): void {
    if (!current) return;
    const { offsetTop, offsetHeight } = current;
    const least = offsetTop + offsetHeight + 8 - list.clientHeight;
    list.scrollTop = Math.max(least, Math.min(list.scrollTop, offsetTop - 8));
  }

  function update(): void {
    const { paused, timeScale } = stage.engine;
    showControls({
      isBackward: timeScale < 0 && !paused,
      isInPast: playback.isInPast,
      isPaused: paused,
    });
    if (drawn !== playback.chapters) showChapters(playback.chapters);
    const present = buttons[playback.present];
    if (present === current) return;
    if (current) Object.assign(current, { ariaCurrent: null, tabIndex: -1 });
    if (present) Object.assign(present, { ariaCurrent: "step", tabIndex: 0 });
    current = present;
    scrollToPresent();
  }

  return {
    name: "Turns",
    element: box("history", list, controls),
    update,
    onShow: scrollToPresent,
  };
}
