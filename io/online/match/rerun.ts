import { type Engine, NO_INPUT, resume, type WorldOptions } from "tickloom";
import type { Inputs } from "./inputs.ts";
import type { Mark } from "./rollback.ts";

/** A second engine, with no IO, that goes through confirmed steps while the first is further on. */
export class Rerun {
  readonly engine: Engine;
  step: number;

  constructor(
    { step, snapshot }: Mark,
    private readonly inputs: Inputs,
    options: WorldOptions,
  ) {
    this.engine = resume(snapshot, { ...options, threads: undefined });
    this.step = step;
  }

  runTo(step: number): Engine {
    const { engine } = this;
    while (this.step < step) {
      const input = this.inputs.at(++this.step);
      if (!engine.world.waiting || input !== NO_INPUT) engine.simulation.tick(input);
    }
    return engine;
  }

  /** Gives what `use` does, and then frees the engine. */
  lend<Result>(use: (rerun: Rerun) => Result): Result {
    try {
      return use(this);
    } finally {
      this.dispose();
    }
  }

  dispose(): void {
    this.engine.world.dispose();
  }
}
