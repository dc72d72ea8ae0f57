import type { Variant } from "../variations.ts";
import { type Interval, meanInterval, wilsonInterval } from "./intervals.ts";
import { deviationOf, type Sample, sampleOf } from "./sample.ts";
import { type Group, isCount, MOST_NUMBERS, MOST_OUTCOMES, OTHER, type Tally } from "./tally.ts";

/** Outcomes that are also listed, with a count of 0, for the variants that never had them. */
const COMMON_OUTCOMES = MOST_OUTCOMES;

/** How often the runs of one variant had one outcome. */
export interface ShareRow {
  readonly variant: Variant;
  readonly runs: number;
  readonly count: number;
  readonly share: number;
  readonly interval: Interval;
  /** The first with that outcome. */
  readonly seed?: number;
}

/** One number, over the runs of one variant. */
export interface MeanRow extends Sample {
  readonly variant: Variant;
  readonly deviation?: number;
  readonly interval?: Interval;
}

export interface OutcomeSection {
  readonly name: string;
  readonly rows: readonly ShareRow[];
}

export interface NumberSection {
  readonly name: string;
  /** A number that is sometimes 0 and otherwise 1 is a share. */
  readonly method: "wilson" | "t";
  readonly rows: readonly MeanRow[];
}

/** What the table, the CSV and the page show. */
export interface Summary {
  readonly runs: number;
  readonly failures: number;
  /** The varied paths. */
  readonly paths: readonly string[];
  readonly variants: readonly Variant[];
  readonly outcomes: readonly OutcomeSection[];
  readonly numbers: readonly NumberSection[];
  readonly notes: readonly string[];
}

export function summarise(tally: Tally): Summary {
  const { paths, hasTooManyNumbers } = tally.totals;
  const groups = Object.values(tally.totals.groups);
  const variants = groups.map(({ variant }) => variant);
  const runs = sum(groups.map((group) => group.runs));
  const outcomes = outcomeSections(groups);
  const unseenEvents = tally.unmet().filter(isCount);
  const notes = unseenEvents.map((path) => `No run had ${path}. Is that the event's name?`);
  if (outcomes.some(({ name }) => name === OTHER)) {
    notes.push(`After a variant's first ${MOST_OUTCOMES} outcomes, new ones count as ${OTHER}.`);
  }
  if (hasTooManyNumbers) {
    notes.push(`Only the first ${MOST_NUMBERS} numbers are summed up. Choose with --measure.`);
  }
  return {
    runs,
    failures: runs - sum(groups.map(({ reported }) => reported?.runs ?? 0)),
    paths: [...new Set(variants.flatMap(Object.keys))],
    variants,
    outcomes,
    numbers: [...paths, ...unseenEvents]
      .map((path) => numberSection(path, groups))
      .filter(({ rows }) => rows.length > 0),
    notes,
  };
}

/** The most frequent first. */
function outcomeSections(groups: readonly Group[]): OutcomeSection[] {
  const found = new Map<string, { total: number; groups: Group[] }>();
  for (const group of groups) {
    for (const { name, count } of group.outcomes) {
      const outcome = found.get(name) ?? { total: 0, groups: [] };
      outcome.total += count;
      outcome.groups.push(group);
      found.set(name, outcome);
    }
  }
  return [...found]
    .sort(([, a], [, b]) => b.total - a.total)
    .map(([name, outcome], rank) => {
      const listed = rank < COMMON_OUTCOMES ? groups : outcome.groups;
      return { name, rows: listed.flatMap((group) => shareRow(name, group) ?? []) };
    });
}

function shareRow(name: string, { variant, runs, outcomes }: Group): ShareRow | undefined {
  const { count = 0, seed } = outcomes.find((outcome) => outcome.name === name) ?? {};
  // It may be among the others, so its count is unknown.
  if (count === 0 && outcomes.some((outcome) => outcome.name === OTHER)) return undefined;
  return { variant, runs, count, seed, share: count / runs, interval: wilsonInterval(count, runs) };
}

function numberSection(name: string, groups: readonly Group[]): NumberSection {
  const found = groups.flatMap(({ variant, samples, reported }) => {
    const zeros = isCount(name) && reported && sampleOf(0, reported.seed, reported.runs);
    const sample = samples[name] ?? zeros;
    return sample ? [{ variant, ...sample }] : [];
  });
  const isShare =
    found.every(({ isWhole, least, most }) => isWhole && least.value >= 0 && most.value <= 1) &&
    found.some(({ least }) => least.value === 0) &&
    found.some(({ most }) => most.value === 1);
  const rows = found.map((sample) => {
    const { mean, runs } = sample;
    const deviation = deviationOf(sample);
    const interval = isShare
      ? wilsonInterval(Math.round(mean * runs), runs)
      : meanInterval(mean, deviation ?? 0, runs);
    return { ...sample, deviation, interval };
  });
  return { name, method: isShare ? "wilson" : "t", rows };
}

const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);
