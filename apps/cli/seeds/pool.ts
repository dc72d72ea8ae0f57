import type { Job, Result, Run } from "./job.ts";
import { Runner } from "./runner.ts";

/** Things that are lent to one user at a time, in the order of asking. */
export class Lender<Thing> {
  readonly #free: Thing[];
  readonly #waiting: ((thing: Thing) => void)[] = [];

  constructor(things: readonly Thing[]) {
    this.#free = [...things];
  }

  async lend<Done>(use: (thing: Thing) => Promise<Done>): Promise<Done> {
    const thing =
      this.#free.pop() ?? (await new Promise<Thing>((take) => this.#waiting.push(take)));
    try {
      return await use(thing);
    } finally {
      const next = this.#waiting.shift();
      if (next) next(thing);
      else this.#free.push(thing);
    }
  }
}

/** The threads of one job. Each run goes to the first that is free. */
export class RunnerPool {
  readonly #runners: Runner[];
  readonly #places: Lender<number>;
  #isEnded = false;

  constructor(
    private readonly job: Job,
    size: number,
  ) {
    this.#runners = Array.from({ length: size }, () => new Runner(job));
    this.#places = new Lender([...this.#runners.keys()]);
  }

  async prepare(): Promise<void> {
    await Promise.all(this.#runners.map((runner) => runner.prepare()));
  }

  run(run: Run): Promise<Result> {
    return this.#places.lend((place) => {
      // A death belongs to the run that caused it, and not to those that come after.
      if (this.#runners[place].isDead && !this.#isEnded)
        this.#runners[place] = new Runner(this.job);
      return this.#runners[place].run(run);
    });
  }

  async end(): Promise<void> {
    this.#isEnded = true;
    await Promise.all(this.#runners.map((runner) => runner.end()));
  }
}
