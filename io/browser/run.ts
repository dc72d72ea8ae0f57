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

/** An engine made away from the page, and its history. */
export interface Prepared {
  readonly timeline: Timeline;
  /** What `restart` is to play. The default is the scene that the engine is in. */
  readonly scene?: Scene;
}

/** Makes an engine with this IO, which tells the page nothing until the engine takes over. */
export type Prepare = (io: Io) => Prepared | Promise<Prepared>;

/** The page's IO as one engine has it. It gives storage and frames even while it is cut off. */
export class Line {
  readonly io: Io;

  constructor(
    shared: Io,
    public isOpen: boolean,
  ) {
    this.io = {
      ...shared,
      saveStorage: (change) => this.isOpen && shared.saveStorage?.(change),
      onReset: (engine) => this.isOpen && shared.onReset?.(engine),
      pollInput: (engine) => this.isOpen && shared.pollInput?.(engine),
      onTickStart: (engine) => this.isOpen && shared.onTickStart?.(engine),
      onTickEnd: (engine, events) => this.isOpen && shared.onTickEnd?.(engine, events),
      onFrameEnd: (engine, frame) => this.isOpen && shared.onFrameEnd?.(engine, frame),
      onEngineStop: (engine) => this.isOpen && shared.onEngineStop?.(engine),
    };
  }
}

/** One engine of a game, from its start until another replaces it. */
export class Run {
  readonly engine: Engine;
  #promise: Promise<Json> | undefined;

  constructor(
    readonly scene: Scene,
    readonly timeline: Timeline,
    private readonly line: Line,
    private readonly ending: Ending,
  ) {
    this.engine = timeline.engine;
  }

  static start(scene: Scene, shared: Io, options: RunOptions, ending: Ending): Run {
    const line = new Line(shared, true);
    const engine = new Engine(scene, { ...options.engine, io: line.io });
    return new Run(scene, new Timeline(engine, options.timeline), line, ending);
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
      (outcome) => this.line.isOpen && this.ending.onOutcome(outcome),
      (error) => this.line.isOpen && this.ending.onError(error),
    );
  }

  /** Stops the engine, so that every `onDeinit` runs. That is no outcome of the game. */
  retire(): void {
    try {
      this.engine.stop();
    } catch (error) {
      this.ending.onError(error);
    }
    // A view may restart from an event, and the rest of that frame must not reach the shared IO.
    this.line.isOpen = false;
  }

  /** Undoes `retire`. */
  recall(): void {
    this.line.isOpen = true;
    this.timeline.seek(this.engine.tick);
  }
}
