import { type ComponentChild, render } from "preact";
import type { Bench } from "../bench.ts";

/** Milliseconds between redraws of a playing game: as often as numbers can be read. */
const INTERVAL = 120;

/**
 * Keeps `element` showing what `draw` gives, for as long as it is visible: at once after a step, a
 * seek or a selection, and a few times a second otherwise. Gives a function that redraws it now.
 */
export function renderLive(
  { game, selection }: Bench,
  element: HTMLElement,
  draw: () => ComponentChild,
): () => void {
  let due = 0;
  let shownTick = -1;
  function redraw(): void {
    due = performance.now() + INTERVAL;
    shownTick = game.engine.tick;
    if (!element.hidden) render(draw(), element);
  }
  game.onFrame(() => {
    const { paused, tick, status } = game.engine;
    const hasStepped = tick !== shownTick && (paused || status !== "running");
    if (hasStepped || performance.now() >= due) redraw();
  });
  selection.onChange(redraw);
  new MutationObserver(redraw).observe(element, { attributeFilter: ["hidden"] });
  redraw();
  return redraw;
}
