import type { SessionClock } from "../clock.ts";

interface Timer {
  readonly due: number;
  callback: (() => void) | undefined;
}

/** Time that passes only when told to. */
export class SimulatedClock implements SessionClock {
  #now = 0;
  /** The next is last. Of those that are due together, it is the one that was set first. */
  readonly #timers: Timer[] = [];

  now(): number {
    return this.#now;
  }

  after(ms: number, callback: () => void): () => void {
    const timer: Timer = { due: this.#now + Math.max(0, ms), callback };
    const later = this.#timers.findLastIndex(({ due }) => due > timer.due);
    this.#timers.splice(later + 1, 0, timer);
    return () => {
      timer.callback = undefined;
    };
  }

  /** Lets `ms` pass, and calls back whatever is due in that time. */
  advance(ms: number): void {
    const end = this.#now + ms;
    while ((this.#timers.at(-1)?.due ?? Infinity) <= end) {
      const { due, callback } = this.#timers.pop() as Timer;
      this.#now = due;
      callback?.();
    }
    this.#now = end;
  }
}
