import { type Json, unknownName } from "tickloom";
import { asTyped, type Variant } from "../variations.ts";

/** The keys of a report that hold numbers. */
export const MEASURABLE = ["tick", "outcome", "entityCount", "resources", "named", "events"];
const DEEPEST_NUMBER = 16;
const LONGEST_OUTCOME = 200;

/** A sweep's line, as far as a summary has to know it. */
export interface Line {
  readonly seed: number;
  readonly vary?: Variant;
  readonly status: string;
  readonly outcome?: Json;
}

/** The same for a variant in whatever order its `--vary` options were given. */
export const keyOf = (variant: Variant = {}): string =>
  JSON.stringify(Object.entries(variant).sort(([a], [b]) => (a < b ? -1 : 1)));

/** Whether `path` is `whole`, or a part of it. */
export const isWithin = (path: string, whole: string): boolean =>
  `${path}.`.startsWith(`${whole}.`);

/** The numbers at or under the wanted paths, by path. True and false are 1 and 0. */
export function numbersIn(line: Line, wanted: readonly string[]): Map<string, number> {
  const numbers = new Map<string, number>();
  function visit(value: unknown, path: string, depth: number): void {
    const isWanted = wanted.some((whole) => isWithin(path, whole));
    if (typeof value === "number" || typeof value === "boolean") {
      if (isWanted && Number.isFinite(Number(value))) numbers.set(path, Number(value));
    } else if (
      depth < DEEPEST_NUMBER &&
      (isWanted || wanted.some((part) => isWithin(part, path)))
    ) {
      for (const [key, part] of partsOf(value)) visit(part, `${path}.${key}`, depth + 1);
    }
  }
  for (const [key, value] of partsOf(line)) visit(value, key, 0);
  return numbers;
}

/** Why a path gives no number in this line. */
export function whyMissing(line: Line, path: string): string {
  let value: unknown = line;
  for (let rest = path; rest !== ""; ) {
    const parts = partsOf(value);
    const found = parts.find(([key]) => isWithin(rest, key));
    const keys = parts.map(([key]) => key);
    if (!found) return unknownName("name", rest.split(".")[0], keys);
    value = found[1];
    rest = rest.slice(found[0].length + 1);
  }
  return `it holds ${JSON.stringify(value).slice(0, LONGEST_OUTCOME)}.`;
}

/**
 * What a run counts as: its outcome, or its status if it has none. The numbers in an object are left
 * out, since they are summed up as numbers, and would make nearly every run a kind of its own.
 */
export function outcomeOf({ status, outcome = null }: Line): string {
  if (status !== "stopped" || outcome === null) return `(${status})`;
  const words = partsOf(outcome)
    .filter(([, part]) => typeof part === "string" || typeof part === "boolean")
    .map(([key, part]) => `${key}=${asTyped(part as Json)}`)
    .sort();
  const name = typeof outcome === "object" ? words.join(" ") || "(stopped)" : asTyped(outcome);
  return name.length > LONGEST_OUTCOME ? `${name.slice(0, LONGEST_OUTCOME)}…` : name;
}

function partsOf(value: unknown): [string, unknown][] {
  return typeof value === "object" && value !== null ? Object.entries(value) : [];
}
