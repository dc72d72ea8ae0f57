import type { Engine, SystemReport } from "tickloom";
import type { Stage } from "tickloom/io/browser";
import { reportsOf, StepTimer } from "tickloom/io/measure";

/** Milliseconds in a sample. A browser's clock is coarse, so a step is averaged over many ticks. */
const PERIOD = 250;
const SAMPLES = 120;

export interface Sample {
  /** Milliseconds from one frame to the next. */
  readonly frame: number;
  /** Milliseconds in a tick, in all and by step. Null and empty if no tick was played. */
  readonly tick: number | null;
  readonly steps: ReadonlyMap<string, number>;
  /** How the compiled ones among those steps ran. */
  readonly reports: ReadonlyMap<string, SystemReport>;
  readonly drawCalls: number;
  readonly entities: number;
  readonly history: number;
}

/** Gathers the times of played ticks into samples, a few a second. */
export class Meter extends StepTimer {
  /** The latest last. */
  readonly samples: Sample[] = [];
  #frames = 0;
  #since = this.now();

  constructor(
    private readonly stage: Pick<Stage, "renderer" | "timeline">,
    now?: () => number,
  ) {
    super(now);
  }

  onFrameEnd({ world }: Engine): void {
    this.#frames++;
    const elapsed = this.now() - this.#since;
    if (elapsed < PERIOD) return;
    const { steps } = this;
    this.samples.push({
      frame: elapsed / this.#frames,
      tick: this.ticks > 0 ? this.time / this.ticks : null,
      steps,
      reports: reportsOf(world, steps.keys()),
      drawCalls: this.stage.renderer.stats.drawCalls,
      entities: world.entityCount,
      history: this.stage.timeline.byteLength,
    });
    if (this.samples.length > SAMPLES) this.samples.shift();
    this.#beginSample();
  }

  /** Until the next tick that it is told of. */
  stop(): void {
    this.detach();
    this.#beginSample();
  }

  #beginSample(): void {
    this.clear();
    this.#since = this.now();
    this.#frames = 0;
  }
}
