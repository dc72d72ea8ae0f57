import { readFileSync } from "node:fs";
import type { Row } from "./row.ts";

export const RESULTS_FILE = "bench/results/latest.json";

/** The latest published run of one benchmark. */
export interface Run {
  readonly machine: string;
  readonly rows: readonly Row[];
}

/** By the benchmark's name. */
export type Results = Readonly<Record<string, Run>>;

export function readResults(): Results {
  return JSON.parse(readFileSync(RESULTS_FILE, "utf8")).runs;
}

export function resultsText(runs: Results): string {
  const sorted = Object.entries(runs).sort(([a], [b]) => a.localeCompare(b, "en"));
  return `${JSON.stringify({ version: 1, runs: Object.fromEntries(sorted) }, null, 2)}\n`;
}
