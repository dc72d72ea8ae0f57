import { HEADLINES } from "./contents.ts";
import type { Results } from "./results.ts";
import { format } from "./row.ts";
import { table } from "./tables.ts";

export interface Comparison {
  readonly work: string;
  readonly peer: string;
  /** Times as fast as the peer. Below 1, it is a loss. */
  readonly speed: number;
}

export function comparisons(results: Results): Comparison[] {
  return HEADLINES.map(({ work, peer, from: [name, measure, heading], isCost }) => {
    const speeds = (results[name]?.rows ?? [])
      .filter((row) => row.measure === measure && (heading ?? row.heading) === row.heading)
      .map(({ figure }) => (isCost ? 1 / figure : figure));
    if (speeds.length > 0) return { work, peer, speed: Math.min(...speeds) };
    throw new Error(`A headline needs the row "${measure}" of the benchmark ${name}.`);
  });
}

export function headlineTable(results: Results): string {
  const rows = comparisons(results).map(({ work, peer, speed }) => [work, peer, verdictOf(speed)]);
  return table(["work", "beside", "Tickloom is"], rows);
}

/** Within this share of the peer, runs differ more than the engines do. */
const LEVEL = 0.1;

function verdictOf(speed: number): string {
  if (Math.abs(speed - 1) < LEVEL) return `about level, at ${format(speed, 2)} times the speed`;
  return speed > 1
    ? `${format(speed, 2)} times as fast`
    : `slower: it takes ${format(1 / speed, 2)} times as long`;
}
