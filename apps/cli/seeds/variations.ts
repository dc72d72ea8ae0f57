import { InvalidArgumentError } from "commander";
import type { Json } from "tickloom";

/** Combinations of values. Each is checked before the first run, and has its rows in a summary. */
export const MOST_VARIANTS = 10_000;
const DEEPEST_VALUE = 16;

/** One `--vary`. */
export interface Variation {
  readonly path: string;
  readonly values: readonly Json[];
}

/** One value for each varied path. */
export type Variant = Readonly<Record<string, Json>>;

/** Takes `resources.Gravity.y=-5,-10`. */
export function addVariation(typed: string, earlier: readonly Variation[] = []): Variation[] {
  const [, path, list] = /^\s*([^=]*?)\s*=(.*)$/s.exec(typed) ?? [];
  if (!path) {
    throw new InvalidArgumentError("Give a path and values, such as resources.Gravity.y=-5,-10.");
  }
  if (earlier.some((variation) => variation.path === path)) {
    throw new InvalidArgumentError("That path is varied already. Give all its values at once.");
  }
  const values = splitValues(list).map(parseValue);
  if (new Set(values.map((value) => JSON.stringify(value))).size < values.length) {
    throw new InvalidArgumentError("A value is given twice.");
  }
  const all = [...earlier, { path, values }];
  if (variantCount(all) <= MOST_VARIANTS) return all;
  const most = MOST_VARIANTS.toLocaleString("en");
  throw new InvalidArgumentError(`That makes more than the limit of ${most} combinations.`);
}

/** At the commas that are in no quotes or brackets. */
function splitValues(list: string): string[] {
  const values = [""];
  let depth = 0;
  for (const [token] of list.matchAll(/"(?:[^"\\]|\\.)*"|./gs)) {
    if (token === "[" || token === "{") depth++;
    if (token === "]" || token === "}") depth--;
    if (depth > DEEPEST_VALUE) throw new InvalidArgumentError("A value is nested too deeply.");
    if (token === "," && depth === 0) values.push("");
    else values[values.length - 1] += token;
  }
  return values.map((value) => value.trim());
}

/** JSON, a number as people type it, or else text, whose quotes a shell would have taken. */
function parseValue(typed: string): Json {
  if (typed === "") throw new InvalidArgumentError('A value is missing. Empty text is "".');
  if (/^[+-]?0\d/.test(typed)) {
    throw new InvalidArgumentError(
      `Commas separate values, and no number starts as ${typed} does.`,
    );
  }
  const number = /^[+-]?[\d.]/.test(typed) ? Number(typed.replaceAll("_", "")) : Number.NaN;
  // JSON has no -0, and a value must be the same after it has been through a queue or a recording.
  if (Number.isFinite(number)) return number + 0;
  if (!/^(["[{]|(true|false|null)$)/.test(typed)) return typed;
  try {
    return JSON.parse(JSON.stringify(JSON.parse(typed)));
  } catch {
    throw new InvalidArgumentError(`${typed} is not JSON. Mind that a shell takes away quotes.`);
  }
}

export function variantCount(vary: readonly Variation[]): number {
  return vary.reduce((count, { values }) => count * values.length, 1);
}

/** The last path changes fastest, as in nested loops. */
export function variantAt(vary: readonly Variation[], index: number): Variant {
  let span = variantCount(vary);
  return Object.fromEntries(
    vary.map(({ path, values }) => {
      span /= values.length;
      return [path, values[Math.floor(index / span) % values.length]];
    }),
  );
}

/** The options that choose one variant, as a POSIX shell needs them. */
export function variantOptions(variant: Variant): string[] {
  return Object.entries(variant).map(
    ([path, value]) => `--vary ${shellWord(`${path}=${asTyped(value)}`)}`,
  );
}

/** As `--vary` reads it, with no quotes around a plain word. */
export function asTyped(value: Json): string {
  const isWord =
    typeof value === "string" && /^(?!true$|false$|null$)\p{L}[\p{L}\d_-]*$/u.test(value);
  return isWord ? value : JSON.stringify(value);
}

export function shellWord(text: string): string {
  return /^[\p{L}\d_./=+-]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
