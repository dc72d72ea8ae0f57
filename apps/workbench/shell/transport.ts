import type { Stage } from "tickloom/io/browser";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];

/** What the time controls do to a game. */
export class Transport {
  #speed = SPEEDS.indexOf(1);
  /** While rewinding: whether to come to rest afterwards. */
  #rewinding: { readonly wasPaused: boolean } | undefined;

  /** While the game is covered: whether to leave it paused afterwards. */
  #covered: { readonly wasPaused: boolean } | undefined;

  constructor(private readonly stage: Stage) {
    // A reload or a view may set it going again.
    stage.onFrame(() => {
      if (this.#covered && !stage.engine.paused) this.#pauseUnderCover();
    });
  }

  get speed(): number {
    return SPEEDS[this.#speed];
  }

  get isRewinding(): boolean {
    return this.#rewinding !== undefined;
  }

  /** A game does not run unseen. Once uncovered, it goes on if it was playing. */
  setCovered(isCovered: boolean): void {
    if (isCovered === (this.#covered !== undefined)) return;
    if (isCovered) this.#pauseUnderCover();
    else {
      this.stage.engine.paused = this.#covered?.wasPaused ?? false;
      this.#covered = undefined;
    }
  }

  togglePause(): void {
    this.endRewind();
    this.stage.engine.paused = !this.stage.engine.paused;
  }

  stepForward(): void {
    this.#whilePaused(() => this.stage.engine.step());
  }

  stepBack(): void {
    const { engine, timeline } = this.stage;
    // A tick that failed is not on record, so the step back from it leads to the end of history.
    this.#whilePaused(() =>
      timeline.seek(engine.status === "failed" ? timeline.end : engine.tick - 1),
    );
  }

  seek(tick: number): void {
    this.#whilePaused(() => this.stage.timeline.seek(tick));
  }

  beginRewind(): void {
    this.#rewinding ??= { wasPaused: this.stage.engine.paused };
    this.stage.engine.paused = false;
    this.#applySpeed();
  }

  endRewind(): void {
    if (!this.#rewinding) return;
    this.stage.engine.paused = this.#rewinding.wasPaused;
    this.#rewinding = undefined;
    this.#applySpeed();
  }

  changeSpeed(notches: number): void {
    this.#speed = Math.max(0, Math.min(SPEEDS.length - 1, this.#speed + notches));
    this.#applySpeed();
  }

  /** Faster, and from the fastest round to the slowest. */
  cycleSpeed(): void {
    this.#speed = (this.#speed + 1) % SPEEDS.length;
    this.#applySpeed();
  }

  #pauseUnderCover(): void {
    this.endRewind();
    this.#covered = { wasPaused: this.stage.engine.paused };
    this.stage.engine.paused = true;
  }

  #applySpeed(): void {
    this.stage.engine.timeScale = this.isRewinding ? -this.speed : this.speed;
  }

  #whilePaused(move: () => void): void {
    this.endRewind();
    this.stage.engine.paused = true;
    try {
      move();
    } catch (error) {
      // The game shows why its engine failed.
      if (error !== this.stage.engine.error) throw error;
    }
  }
}
