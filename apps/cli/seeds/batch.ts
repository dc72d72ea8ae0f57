import { counted, printInTurn, tell } from "../output.ts";
import { withStatusLine } from "../progress.ts";
import type { Job, Result } from "./job.ts";
import { Runner } from "./runner.ts";
import type { SeedList } from "./seed-list.ts";

/** How far each worker may get ahead of a slow run or a slow reader. It bounds what is held. */
const RUNS_AHEAD = 32;

/** Prints a line for each seed, in order. Throws at the end if any run failed. */
export async function runBatch(job: Job, seeds: SeedList, workers: number): Promise<void> {
  const runners = Array.from({ length: Math.min(workers, seeds.count) }, () => new Runner(job));
  let done = 0;
  let failures = 0;
  let firstFailed: Result | undefined;
  try {
    await withStatusLine(async (show) => {
      for await (const result of resultsOf(seeds, runners)) {
        for (const warning of result.warnings) tell(`warning: seed ${result.seed}: ${warning}`);
        if (result.failure !== undefined) {
          failures++;
          firstFailed ??= result;
        }
        if (!(await printInTurn(result.line))) return;
        done++;
        // On a terminal the lines are their own progress.
        if (!process.stdout.isTTY)
          show(`${counted(done, "run")} of ${seeds.count.toLocaleString("en")}`);
      }
    });
  } finally {
    await Promise.all(runners.map((runner) => runner.end()));
  }
  if (!firstFailed) return;
  const { seed, failure } = firstFailed;
  throw new Error(
    `${failures} of ${counted(done, "run")} failed. The first was seed ${seed}: ${failure}\nTo run it alone, give --seed ${seed} in place of --seeds.`,
  );
}

/** Each seed goes to the first runner that is free. */
async function* resultsOf(seeds: SeedList, runners: readonly Runner[]): AsyncGenerator<Result> {
  const free = [...runners];
  const waiting: ((runner: Runner) => void)[] = [];
  async function run(seed: number): Promise<Result> {
    const runner = free.pop() ?? (await new Promise<Runner>((take) => waiting.push(take)));
    const result = await runner.run(seed);
    const next = waiting.shift();
    if (next) next(runner);
    else free.push(runner);
    return result;
  }

  const coming: Promise<Result>[] = [];
  for (const seed of seeds) {
    const result = run(seed);
    // A death is thrown in its turn, once the lines before it are out.
    result.catch(() => {});
    if (coming.push(result) === RUNS_AHEAD * runners.length) yield* coming.splice(0, 1);
  }
  yield* coming;
}
