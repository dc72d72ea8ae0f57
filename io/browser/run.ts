import type { TimelineOptions } from "tickloom";
import { Engine, type EngineOptions, type Io, type Json, type Scene, Timeline } from "tickloom";

export interface RunOptions {
  readonly engine?: Omit<EngineOptions, "io">;
  readonly timeline?: TimelineOptions;
}

/** How a run ends. It can end more than once, since a seek brings it back to life. */
export interface Ending {
  onOutcome(outcome: Json): void;
  onError(error: unknown): void;
}

/** One engine of a game, from its start until a restart replaces it. */
export class Run {
  readonly engine: Engine;
  readonly timeline: Timeline;
  #promise: Promise<Json> | undefined;
  #retired = false;

  constructor(
    readonly scene: Scene,
    shared: Io,
    options: RunOptions,
    private readonly ending: Ending,
  ) {
    // A view may restart from an event, and the rest of that frame must not reach the shared IO.
    const io: Io = {
      ...shared,
      onFrameEnd: (engine, frame) => this.#retired || shared.onFrameEnd?.(engine, frame),
      onEngineStop: (engine) => this.#retired || shared.onEngineStop?.(engine),
    };
    this.engine = new Engine(scene, { ...options.engine, io });
    this.timeline = new Timeline(this.engine, options.timeline);
  }

  get isOver(): boolean {
    return this.engine.status === "stopped" || this.engine.status === "failed";
  }

  /** Puts the engine on the clock, if it is not on it already. */
  play(): void {
    const promise = this.engine.run();
    if (promise === this.#promise) return;
    this.#promise = promise;
    promise.then(
      (outcome) => this.#retired || this.ending.onOutcome(outcome),
      (error) => this.#retired || this.ending.onError(error),
    );
  }

  /** Stops the engine, so that every `onDeinit` runs. That is no outcome of the game. */
  retire(): void {
    try {
      this.engine.stop();
    } catch (error) {
      this.ending.onError(error);
    }
    this.#retired = true;
  }

  /** Undoes `retire`. */
  recall(): void {
    this.#retired = false;
    this.timeline.seek(this.engine.tick);
  }
}
