import type { Engine, Io } from "tickloom";

/** An IO that times played ticks, step by step. The ticks that a seek runs again do not count. */
export class StepTimer implements Io {
  ticks = 0;
  /** Milliseconds in those ticks. */
  time = 0;
  #steps = new Map<string, number>();
  #engine: Engine | undefined;
  #unwatch: (() => void) | undefined;
  /** When the running step began. Undefined outside a played tick. */
  #mark: number | undefined;
  #tickStart = 0;

  constructor(protected readonly now: () => number = () => performance.now()) {}

  /** Milliseconds a tick, on average, in each system, pass of hooks and watcher. */
  get steps(): Map<string, number> {
    const { ticks } = this;
    return new Map(ticks > 0 ? [...this.#steps].map(([step, time]) => [step, time / ticks]) : []);
  }

  onTickStart(engine: Engine): void {
    if (engine !== this.#engine) {
      this.detach();
      this.#engine = engine;
      this.#unwatch = engine.watchSteps((step) => this.#afterStep(step));
    }
    this.#tickStart = this.#mark = this.now();
  }

  onTickEnd(): void {
    if (this.#mark === undefined) return;
    this.time += this.#mark - this.#tickStart;
    this.ticks++;
    this.#mark = undefined;
  }

  onReset(): void {
    this.#mark = undefined;
  }

  /** Forgets the ticks so far. */
  clear(): void {
    this.#steps.clear();
    this.time = this.ticks = 0;
  }

  /** Lets go of the engine, until the next tick that it is told of. */
  detach(): void {
    this.#unwatch?.();
    this.#engine = this.#unwatch = this.#mark = undefined;
  }

  #afterStep(step: string): void {
    if (this.#mark === undefined) return;
    const now = this.now();
    this.#steps.set(step, (this.#steps.get(step) ?? 0) + now - this.#mark);
    this.#mark = now;
  }
}
