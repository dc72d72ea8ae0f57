import type { Io } from "tickloom";
import { mayUseGamepads, pollGamepads } from "./gamepads.ts";
import { listenToKeyboard } from "./keyboard.ts";
import { Player } from "./player.ts";
import { Pointer, type ToWorld } from "./pointer.ts";
import { listenToScreenButtons } from "./screen-buttons.ts";

/** Where `createInput` listens, and how it finds the pointer's place in the world. */
export interface InputOptions {
  readonly canvas: HTMLElement;
  readonly toWorld: ToWorld;
  /** Where key presses count. The default is the whole window. */
  readonly keyboard?: EventTarget;
  /** Holds the elements that have `data-control`. */
  readonly buttons?: HTMLElement;
}

/** The IO that `createInput` makes. `dispose` stops listening and releases every control. */
export interface InputDevices extends Io {
  dispose(): void;
}

/** Feeds `engine.controls` from the keyboard, pointer, on-screen buttons and gamepads. */
export function createInput(options: InputOptions): InputDevices {
  const { canvas, toWorld, keyboard = window, buttons } = options;
  const lifetime = new AbortController();
  const { signal } = lifetime;
  const player = new Player();
  const pointer = new Pointer(canvas, toWorld, player, signal);
  listenToKeyboard(keyboard, player, signal);
  if (buttons) listenToScreenButtons(buttons, player, signal);

  const hasPads = mayUseGamepads();
  let away = false;
  function setAway(left: boolean): void {
    away = left;
    if (!away) return;
    pointer.lift();
    player.releaseAll();
  }
  window.addEventListener("blur", () => setAway(true), { signal });
  window.addEventListener("focus", () => setAway(false), { signal });
  document.addEventListener("visibilitychange", () => setAway(document.hidden), { signal });

  return {
    onReset: (engine) => player.join(engine),
    pollInput(engine) {
      pointer.poll(engine.controls);
      if (hasPads && !away) pollGamepads(navigator.getGamepads(), player);
      player.poll();
    },
    dispose() {
      lifetime.abort();
      player.releaseAll();
    },
  };
}
