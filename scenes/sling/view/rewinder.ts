import { el, onPress, type Stage } from "tickloom/io/browser";
import { Round } from "../round.ts";
import { Aim, Sling, Throws } from "../throwing.ts";

/** Taking a throw back plays this many frames in reverse, however long ago it was. */
const REWIND_FRAMES = 30;

/** A slider over this level's history, and a button that takes the last throw back. */
export function createRewinder(stage: Stage): HTMLElement {
  let rewind: { tick: number; step: number; angle: number; power: number } | undefined;
  let isScrubbing = false;

  /** The future is dropped, or the same throw would play again. */
  function playOn(): void {
    const { engine, timeline } = stage;
    // Going on from the middle of a drag would let go of it.
    const { pulledAt } = engine.world.resource(Sling);
    if (pulledAt > 0) timeline.seek(pulledAt - 1);
    timeline.branch();
    engine.paused = isScrubbing = false;
    rewind = undefined;
  }

  function takeBack(): void {
    const { engine } = stage;
    const { length, columns } = engine.world.list(Throws);
    if (length === 0 || rewind) return;
    const tick = columns.before[length - 1];
    const step = Math.ceil((engine.tick - tick) / REWIND_FRAMES);
    rewind = { tick, step, angle: columns.angle[length - 1], power: columns.power[length - 1] };
    engine.paused = true;
  }

  const slider = el("input", { type: "range", "aria-label": "Time", tabIndex: -1 });
  slider.addEventListener("pointerdown", () => {
    stage.engine.paused = isScrubbing = true;
  });
  slider.addEventListener("input", () => stage.timeline.seek(slider.valueAsNumber));
  for (const type of ["pointerup", "pointercancel"]) {
    window.addEventListener(type, () => isScrubbing && letGo(), { signal: stage.signal });
  }
  function letGo(): void {
    slider.blur();
    playOn();
  }

  const button = el("button", { className: "tl-button back", onclick: takeBack }, "Take back");
  onPress(stage, ["KeyZ", "Backspace", "GamepadWest"], takeBack);

  stage.onFrame(() => {
    const { engine, timeline } = stage;
    if (rewind) {
      const { tick, step, angle, power } = rewind;
      timeline.seek(Math.max(tick, engine.tick - step));
      if (engine.tick <= tick) {
        playOn();
        // The sling keeps the aim that failed, to be changed a little.
        engine.send(Aim, { angle, power });
      }
    }
    const { world } = engine;
    stage.root.classList.toggle("rewinding", isScrubbing || rewind !== undefined);
    button.disabled = world.list(Throws).length === 0;
    if (isScrubbing) return;
    slider.min = String(world.resource(Round).began);
    slider.max = String(timeline.end);
    slider.value = String(world.tick);
  });

  return el("div", { className: "tl-row tl-bottom rewinder" }, button, slider);
}
