import { formatCount } from "./format.ts";

/** What was measured at one count. */
export interface Point {
  readonly count: number;
  /** Milliseconds. */
  readonly median: number;
}

/** The count that `sweep` starts at, the most that it tries, and the rate to keep up with. */
export interface SweepPlan {
  readonly from: number;
  readonly to: number;
  /** A count fits if its median is within one beat of this rate. */
  readonly hertz: number;
}

/** The search ends once the count that fits is this close to one that does not. */
const CLOSE_ENOUGH = 1.1;
const MOST_REFINEMENTS = 4;

/**
 * Measures counts of 1, 3, 10, 30 and so on times `from` until one does not fit, and then closes in
 * on the largest that does. If not even `from` fits, it climbs down instead.
 */
export async function* sweep<Measured extends Point>(
  { from, to, hertz }: SweepPlan,
  measure: (count: number) => Promise<Measured>,
): AsyncGenerator<Measured> {
  const points: Measured[] = [];
  let refinements = 0;

  function next(): number | undefined {
    const { fits, misses } = fitOf(points, hertz);
    if (fits === null) {
      if (misses === null) return Math.min(from, to);
      return misses > 1 ? Math.ceil(misses / 10) : undefined;
    }
    if (misses === null) return fits < to ? Math.min(to, rungAbove(fits, from)) : undefined;
    if (misses / fits <= CLOSE_ENOUGH || refinements++ === MOST_REFINEMENTS) return undefined;
    const middle = Number(Math.round(Math.sqrt(fits * misses)).toPrecision(2));
    return middle > fits && middle < misses ? middle : undefined;
  }

  for (let count = next(); count !== undefined; count = next()) {
    const point = await measure(count);
    points.push(point);
    yield point;
  }
}

function rungAbove(count: number, from: number): number {
  let decade = from;
  while (decade * 10 <= count) decade *= 10;
  return count < 3 * decade ? 3 * decade : 10 * decade;
}

/** Counts that were measured, never estimates. */
export interface Fit {
  readonly hertz: number;
  /** The largest count that fits, below any that does not. */
  readonly fits: number | null;
  /** The smallest count that does not fit. */
  readonly misses: number | null;
}

/** Finds the counts between which the median stops fitting in one beat of `hertz`. */
export function fitOf(points: readonly Point[], hertz: number): Fit {
  const sorted = points.toSorted((a, b) => a.count - b.count);
  const miss = sorted.findIndex(({ median }) => median > 1000 / hertz);
  const fitting = miss < 0 ? sorted : sorted.slice(0, miss);
  return { hertz, fits: fitting.at(-1)?.count ?? null, misses: sorted[miss]?.count ?? null };
}

/** Such as "40,000", "at least 1,000,000" or "none". */
export function describeFit({ fits, misses }: Fit): string {
  if (fits === null) return "none";
  return misses === null ? `at least ${formatCount(fits)}` : formatCount(fits);
}
