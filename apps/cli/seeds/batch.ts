import { Collector } from "./collector.ts";
import { type Result, runCount, runsOf, type Sweep } from "./job.ts";
import { RunnerPool } from "./pool.ts";
import { withProgressBar } from "./progress-bar.ts";
import type { SummaryOptions } from "./summary/options.ts";

/** How far each thread may get ahead of a slow run or a slow reader. It bounds what is held. */
const RUNS_AHEAD = 32;

/** Runs a sweep on this machine's threads. Throws at the end if any run failed. */
export async function runBatch(
  sweep: Sweep,
  threads: number,
  options: SummaryOptions,
): Promise<void> {
  const size = Math.min(threads, runCount(sweep));
  const pool = new RunnerPool(sweep.job, size);
  const collector = new Collector(sweep, options);
  try {
    await withProgressBar(collector, async () => {
      for await (const result of resultsOf(sweep, pool, RUNS_AHEAD * size)) {
        if (!(await collector.take([result]))) return;
      }
    });
  } finally {
    await pool.end();
  }
  await collector.finish();
}

async function* resultsOf(sweep: Sweep, pool: RunnerPool, ahead: number): AsyncGenerator<Result> {
  const coming: Promise<Result>[] = [];
  for (const run of runsOf(sweep)) {
    const result = pool.run(run);
    // A death is thrown in its turn, once the lines before it are out.
    result.catch(() => {});
    if (coming.push(result) === ahead) yield* coming.splice(0, 1);
  }
  yield* coming;
}
