import { harmless } from "../../output.ts";
import { MOST_VARIANTS, type Variant } from "../variations.ts";
import { isWithin, keyOf, type Line, numbersIn, outcomeOf, whyMissing } from "./line.ts";
import { addTo, type Sample, sampleOf } from "./sample.ts";

/** For each variant. Any further kind counts as `OTHER`. */
export const MOST_OUTCOMES = 24;
export const OTHER = "(other)";
export const MOST_NUMBERS = 200;
const BY_DEFAULT = ["outcome", "tick"];

export interface OutcomeCount {
  readonly name: string;
  /** The first that ended so. */
  readonly seed: number;
  count: number;
}

/** The runs of one variant. */
export interface Group {
  readonly variant: Variant;
  runs: number;
  /** Those that did not fail, and the first of them. */
  reported?: { runs: number; readonly seed: number };
  readonly outcomes: OutcomeCount[];
  /** By path. */
  readonly samples: Record<string, Sample>;
}

/** Plain data, which does not grow with the count of seeds. */
export interface Totals {
  /** By `keyOf` the variant. */
  readonly groups: Record<string, Group>;
  /** The paths of the numbers, in the order that they turned up. */
  readonly paths: string[];
  hasTooManyNumbers?: boolean;
  /** For each `--measure` that the first report lacked, why. */
  doubts?: Record<string, string>;
}

export const emptyTotals = (): Totals => ({ groups: {}, paths: [] });

/** A report lists no event that never happened, so there a missing number is 0. */
export const isCount = (path: string): boolean => path.startsWith("events.");

/** Sums up lines, one at a time. */
export class Tally {
  #groupCount: number;

  constructor(
    private readonly measures: readonly string[] | undefined,
    readonly totals = emptyTotals(),
  ) {
    this.#groupCount = Object.keys(totals.groups).length;
  }

  /** Gives warnings about measures that look mistyped, so that a long sweep can be stopped early. */
  add(line: Line): string[] {
    const group = this.#groupOf(line.vary ?? {});
    group.runs++;
    countOutcome(group.outcomes, line);
    if (line.status === "failed") return [];
    this.#addNumbers(group, line);
    if (this.totals.doubts) return [];
    const doubts = this.#lacking().map((path) => [path, whyMissing(line, path)]);
    this.totals.doubts = Object.fromEntries(doubts);
    return doubts.map(([path, why]) => `the first run has no number at ${path}: ${why}`);
  }

  /** The measures that no run has had a number for. */
  unmet(): string[] {
    const { paths, hasTooManyNumbers } = this.totals;
    if (hasTooManyNumbers) return [];
    return this.measures?.filter((whole) => !paths.some((path) => isWithin(path, whole))) ?? [];
  }

  /** Throws if a measure gave no number in any run. */
  demandMeasured(): void {
    const [path] = this.#lacking();
    const why = this.totals.doubts?.[path];
    if (why) throw new Error(harmless(`--measure ${path}: no run has a number there: ${why}`));
  }

  #lacking(): string[] {
    return this.unmet().filter((path) => !isWithin(path, "events"));
  }

  #groupOf(variant: Variant): Group {
    const { groups } = this.totals;
    const key = keyOf(variant);
    if (!groups[key] && ++this.#groupCount > MOST_VARIANTS) {
      throw new Error(`there are more than the limit of ${MOST_VARIANTS} variants.`);
    }
    groups[key] ??= { variant, runs: 0, outcomes: [], samples: {} };
    return groups[key];
  }

  #addNumbers(group: Group, line: Line): void {
    const { seed } = line;
    const { samples } = group;
    group.reported ??= { runs: 0, seed };
    const numbers = numbersIn(line, this.measures ?? BY_DEFAULT);
    for (const path in samples) if (isCount(path) && !numbers.has(path)) numbers.set(path, 0);
    for (const [path, value] of numbers) {
      if (!samples[path] && !this.#admit(path)) continue;
      if (isCount(path) && group.reported.runs > 0) {
        samples[path] ??= sampleOf(0, group.reported.seed, group.reported.runs);
      }
      if (samples[path]) addTo(samples[path], value, seed);
      else samples[path] = sampleOf(value, seed);
    }
    group.reported.runs++;
  }

  #admit(path: string): boolean {
    const { paths } = this.totals;
    if (paths.includes(path)) return true;
    if (paths.length < MOST_NUMBERS) paths.push(path);
    else this.totals.hasTooManyNumbers = true;
    return paths.at(-1) === path;
  }
}

function countOutcome(outcomes: OutcomeCount[], line: Line): void {
  const own = outcomeOf(line);
  // A failure is never hidden among the others.
  const hasRoom = outcomes.length < MOST_OUTCOMES || line.status === "failed";
  const name = hasRoom || outcomes.some((known) => known.name === own) ? own : OTHER;
  const counted = outcomes.find((known) => known.name === name);
  if (counted) counted.count++;
  else outcomes.push({ name, seed: line.seed, count: 1 });
}
