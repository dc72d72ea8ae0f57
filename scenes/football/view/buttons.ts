import { el, onPress, type Stage, setText } from "tickloom/io/browser";
import type { Overlay } from "./overlay.ts";
import type { InstantReplay } from "./replay.ts";
import type { Standings } from "./standings.ts";
import type { Zoom } from "./zoom.ts";

/** The groups of buttons to the left and the right of the score. */
export function createButtons(
  stage: Stage,
  overlay: Overlay,
  replay: InstantReplay,
  league: { zoom: Zoom; standings: Standings } | undefined,
): HTMLElement[] {
  const start = button("Start", () => {
    if (stage.engine.status === "stopped") playAgain(stage);
    else stage.engine.paused = !stage.engine.paused;
  });
  const reset = button("Reset", () => {
    stage.restart();
    stage.engine.paused = true;
  });
  const decisions = toggle(stage, "Decisions", overlay);
  const zoomButton = league && button("Zoom in", () => league.zoom.toggle());
  const table = league && toggle(stage, "Table", league.standings);

  stage.onFrame(() => {
    const { paused, status } = stage.engine;
    const isOver = status === "stopped";
    setText(start, isOver ? "Again" : paused ? "Start" : "Pause");
    start.classList.toggle("tl-primary", paused || isOver);
    if (zoomButton) setText(zoomButton, league.zoom.isZoomedIn ? "Whole grid" : "Zoom in");
  });
  onPress(stage, ["KeyO"], () => decisions.click());

  return [
    el("div", { className: "buttons left" }, start, reset, zoomButton),
    el("div", { className: "buttons right" }, table, decisions, toggle(stage, "Replays", replay)),
  ];
}

/** The same teams, with other luck. */
export function playAgain(stage: Stage): void {
  void stage.open(stage.scene.with({ seed: stage.scene.seed + 1 }));
}

export function button(label: string, onclick: () => void): HTMLButtonElement {
  return el("button", { className: "tl-button", onclick }, label);
}

export function toggle(stage: Stage, label: string, feature: { isOn: boolean }): HTMLButtonElement {
  const element = button(label, () => {
    feature.isOn = !feature.isOn;
  });
  stage.onFrame(() => {
    const pressed = String(feature.isOn);
    if (element.ariaPressed !== pressed) element.ariaPressed = pressed;
  });
  return element;
}
