import { appendFileSync } from "node:fs";
import { getHeapSpaceStatistics } from "node:v8";
import { figureText, isMissed, type Row, type Target, targetText } from "./results/row.ts";

export type { Target };

/** An exit status that `run.js` can tell from an error's. */
const MISSED = 3;

let currentHeading: string | undefined;

/** Says what the rows that follow are about. */
export function heading(title: string): void {
  currentHeading = title;
  console.log(` ${title}`);
}

/** Gives one row. A missed target makes `npm run bench` fail once every row is out. */
export function report(measure: string, figure: number, unit: string, target?: Target): void {
  const row: Row = { heading: currentHeading, measure, figure, unit, target };
  const verdict = isMissed(row) ? "MISSED" : target ? "met" : "";
  const figures = `${figureText(row).padStart(11)} ${unit.padEnd(6)} ${targetText(target).padEnd(12)}`;
  console.log(`  ${measure.padEnd(60)} ${figures} ${verdict}`.trimEnd());
  if (isMissed(row)) process.exitCode = MISSED;
  if (process.env.BENCH_ROWS) appendFileSync(process.env.BENCH_ROWS, `${JSON.stringify(row)}\n`);
}

/** Milliseconds that one call takes. */
export function time(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export interface RaceOptions {
  /** Untimed rounds, for the compiler to settle. */
  readonly warmUp?: number;
  readonly rounds?: number;
  /** Calls in a row in each round: for short work, or to let each keep its data in the cache. */
  readonly calls?: number;
}

/**
 * The median milliseconds a call of each contender. They take turns, so that a busy moment slows
 * all alike, and each is called equally often, so that their results can be compared afterwards.
 */
export function race<Name extends string>(
  contenders: Record<Name, () => unknown>,
  { warmUp = 5, rounds = 21, calls = 1 }: RaceOptions = {},
): Record<Name, number> {
  const entries = Object.entries<() => unknown>(contenders);
  const times = entries.map((): number[] => []);
  collectGarbage();
  for (let round = -warmUp; round < rounds; round++) {
    entries.forEach(([, work], index) => {
      const taken = time(() => repeat(work, calls));
      if (round >= 0) times[index].push(taken / calls);
    });
  }
  const medians = entries.map(([name], index) => [name, median(times[index])]);
  return Object.fromEntries(medians);
}

/** Bytes of garbage that a call leaves once warm, to the nearest byte: the median of some runs. */
export function allocationPerCall(work: () => unknown, calls = 200): number {
  const growthOver = (count: number) => {
    collectGarbage();
    const before = youngBytes();
    repeat(work, count);
    return youngBytes() - before;
  };
  repeat(work, calls);
  // Reading the heap's size allocates too, which a run of no calls measures.
  const samples = Array.from({ length: 5 }, () => growthOver(calls) - growthOver(0));
  return Math.max(0, Math.round(median(samples) / calls));
}

/**
 * The same for work that should leave none, or Infinity if it fills the heap. It forces no collection,
 * since that can undo optimised code, which then allocates for a while.
 */
export function steadyAllocationPerCall(work: () => unknown, calls = 200): number {
  // The reading allocates less once it is optimised, so that has to happen before a run.
  repeat(youngBytes, 800);
  const sample = () => {
    const idle = youngBytes();
    const before = youngBytes();
    repeat(work, calls);
    const grown = youngBytes() - before;
    return grown < 0 ? Infinity : Math.max(0, Math.round((grown - (before - idle)) / calls));
  };
  // The compiler allocates too, whenever it takes up a function.
  return median(Array.from({ length: 5 }, sample));
}

/** New objects start in these spaces, which compiled code and its feedback do not disturb. */
export function youngBytes(): number {
  return getHeapSpaceStatistics()
    .filter(({ space_name }) => space_name.startsWith("new_"))
    .reduce((sum, { space_used_size }) => sum + space_used_size, 0);
}

/** Bytes held by live objects, array buffers and WebAssembly memories. */
export function memoryInUse(): number {
  // Buffers found dead by one collection are released during the next.
  collectGarbage();
  collectGarbage();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

export function collectGarbage(): void {
  if (!globalThis.gc) throw new Error("Run benchmarks with npm run bench.");
  globalThis.gc();
}

/** Stops the benchmark unless both sides did the same work. */
export function demandSame(
  what: string,
  ours: ArrayLike<number>,
  theirs: ArrayLike<number>,
  tolerance = 0,
): void {
  if (ours.length !== theirs.length) {
    throw new Error(`${what}: ${ours.length} values against the peer's ${theirs.length}.`);
  }
  for (let index = 0; index < ours.length; index++) {
    if (ours[index] === theirs[index] || Math.abs(ours[index] - theirs[index]) <= tolerance)
      continue;
    throw new Error(`${what}[${index}] is ${ours[index]} against the peer's ${theirs[index]}.`);
  }
}

function repeat(work: () => unknown, calls: number): void {
  for (let call = 0; call < calls; call++) work();
}
