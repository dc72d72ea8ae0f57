import type { Io } from "tickloom";
import type { Timings } from "./stage.ts";

/** Milliseconds over which to average: steady enough to read, and past the clock's coarse steps. */
const WINDOW = 500;

export class Stopwatch implements Io {
  readonly timings: { -readonly [Key in keyof Timings]: number } = { tick: 0, frame: 0 };
  #windowStart = performance.now();
  #tickStart: number | undefined;
  #tickTime = 0;
  #ticks = 0;
  #frames = 0;

  startTick(): void {
    this.#tickStart = performance.now();
  }

  onTickEnd(): void {
    if (this.#tickStart === undefined) return;
    this.#tickTime += performance.now() - this.#tickStart;
    this.#ticks++;
    this.#tickStart = undefined;
  }

  /** A tick that waited for a scene to be fetched says nothing about speed. */
  onReset(): void {
    this.#tickStart = undefined;
  }

  onFrameEnd(): void {
    this.#frames++;
    const elapsed = performance.now() - this.#windowStart;
    if (elapsed < WINDOW) return;
    this.timings.frame = elapsed / this.#frames;
    if (this.#ticks > 0) this.timings.tick = this.#tickTime / this.#ticks;
    this.#windowStart += elapsed;
    this.#tickTime = this.#ticks = this.#frames = 0;
  }
}
