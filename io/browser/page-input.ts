import type { Engine, Io } from "tickloom";
import { createInput, type InputDevices, type InputOptions } from "tickloom/io/input";

export interface PageInputOptions extends InputOptions {
  readonly buttons: HTMLElement;
  /** The game's, for storage. */
  readonly name: string;
  readonly warn: (message: string) => void;
}

/** By the view's element. */
export const pageInputs = new WeakMap<HTMLElement, PageInput>();

/** A page's input. It starts as one player's, and `io/players` takes its place if the game has need. */
export class PageInput implements Io {
  devices: InputDevices;
  #engine: Engine | undefined;
  #isReplaced = false;

  constructor(readonly options: PageInputOptions) {
    this.devices = createInput(options);
    pageInputs.set(options.buttons, this);
  }

  replace(devices: InputDevices): void {
    this.devices.dispose();
    this.devices = devices;
    this.#isReplaced = true;
    if (this.#engine) devices.onReset?.(this.#engine);
  }

  onReset(engine: Engine): void {
    this.#engine = engine;
    const { players } = engine.input;
    // Ticks may run while "press to join" is fetched, and nobody has joined in those.
    if (!this.#isReplaced && players.length > 1 && engine.onlinePlayer === undefined) {
      for (const { number } of players) engine.controls.player(number).leave();
    }
    this.devices.onReset?.(engine);
  }

  pollInput(engine: Engine): void {
    this.devices.pollInput?.(engine);
  }

  dispose(): void {
    this.devices.dispose();
  }
}
