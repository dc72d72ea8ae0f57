import type { Engine, Io } from "tickloom";
import type { Stage } from "tickloom/io/browser";

/** Milliseconds in a sample. A browser's clock is coarse, so a step is averaged over many ticks. */
const PERIOD = 250;
const SAMPLES = 120;

export interface Sample {
  /** Milliseconds from one frame to the next. */
  readonly frame: number;
  /** Milliseconds in a tick, in all and by step. Null and empty if no tick was played. */
  readonly tick: number | null;
  readonly steps: ReadonlyMap<string, number>;
  readonly drawCalls: number;
  readonly entities: number;
  readonly history: number;
}

/** Times played ticks, step by step. The ticks that a seek runs again do not count. */
export class Meter implements Io {
  /** The latest last. */
  readonly samples: Sample[] = [];
  #engine: Engine | undefined;
  #unwatch: (() => void) | undefined;
  #steps = new Map<string, number>();
  /** When the running step began. Undefined outside a played tick. */
  #mark: number | undefined;
  #tickStart = 0;
  #tickTime = 0;
  #ticks = 0;
  #frames = 0;
  #since: number;

  constructor(
    private readonly stage: Pick<Stage, "renderer" | "timeline">,
    private readonly now = () => performance.now(),
  ) {
    this.#since = now();
  }

  onTickStart(engine: Engine): void {
    if (engine !== this.#engine) {
      this.stop();
      this.#engine = engine;
      this.#unwatch = engine.watchSteps((step) => this.#afterStep(step));
    }
    this.#tickStart = this.#mark = this.now();
  }

  onTickEnd(): void {
    if (this.#mark === undefined) return;
    this.#tickTime += this.#mark - this.#tickStart;
    this.#ticks++;
    this.#mark = undefined;
  }

  onReset(): void {
    this.#mark = undefined;
  }

  onFrameEnd({ world }: Engine): void {
    this.#frames++;
    const elapsed = this.now() - this.#since;
    if (elapsed < PERIOD) return;
    const ticks = this.#ticks;
    this.samples.push({
      frame: elapsed / this.#frames,
      tick: ticks > 0 ? this.#tickTime / ticks : null,
      steps: new Map(ticks > 0 ? [...this.#steps].map(([step, time]) => [step, time / ticks]) : []),
      drawCalls: this.stage.renderer.stats.drawCalls,
      entities: world.entityCount,
      history: this.stage.timeline.byteLength,
    });
    if (this.samples.length > SAMPLES) this.samples.shift();
    this.#beginSample();
  }

  /** Until the next tick that it is told of. */
  stop(): void {
    this.#unwatch?.();
    this.#engine = this.#unwatch = this.#mark = undefined;
    this.#beginSample();
  }

  #beginSample(): void {
    this.#since = this.now();
    this.#steps = new Map();
    this.#tickTime = this.#ticks = this.#frames = 0;
  }

  #afterStep(step: string): void {
    if (this.#mark === undefined) return;
    const now = this.now();
    this.#steps.set(step, (this.#steps.get(step) ?? 0) + now - this.#mark);
    this.#mark = now;
  }
}
