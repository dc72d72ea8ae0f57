/** Seconds that one frame may make up for. Past this a game slows down instead of lurching. */
const LONGEST_FRAME = 0.125;
/** In ticks: lets a frame that is short of a tick by a rounding error run it all the same. */
const SLACK = 1e-6;

/** Turns the uneven times of frames into whole ticks. */
export class Pacer {
  #lastFrame: number | undefined;
  /** Ticks owed. */
  #owed = 0;
  /** No tick has run since the last rest, so there is no motion to draw part of. */
  #resting = true;

  /** `now` is in ms, and `ticksPerSecond` includes the time scale. */
  beginFrame(now: number, ticksPerSecond: number): void {
    const seconds = (now - (this.#lastFrame ?? now)) / 1000;
    this.#lastFrame = now;
    this.#owed += Math.max(0, Math.min(seconds, LONGEST_FRAME)) * ticksPerSecond;
  }

  /** Whether a tick is owed; if so, it now counts as run. */
  takeTick(): boolean {
    if (this.#owed < 1 - SLACK) return false;
    this.#owed -= 1;
    this.#resting = false;
    return true;
  }

  /** Forgets the time owed, so that nothing rushes to catch up after a pause or a wait. */
  rest(): void {
    this.#owed = 0;
    this.hold();
  }

  /** Draws the present state as it is until the next tick. */
  hold(): void {
    this.#resting = true;
  }

  get alpha(): number {
    return this.#resting ? 1 : Math.max(0, this.#owed);
  }
}
