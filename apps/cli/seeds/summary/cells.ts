// A summary's figures as people read them, in the table and on the page.
import { formatCount } from "../../../../io/measure/format.ts";
import { counted } from "../../output.ts";
import { asTyped, type Variant } from "../variations.ts";
import type { Interval } from "./intervals.ts";
import type { MeanRow, NumberSection, ShareRow, Summary } from "./summary.ts";

export const METHODS =
  "Intervals are at 95%: Wilson's for a share, or a number that is 0 or 1, and Student's for any other mean.";

export const SHARE_HEADINGS = ["runs", "share", "95% interval", "first seed"];
export const MEAN_HEADINGS = [
  "runs",
  "mean",
  "95% interval",
  "deviation",
  "least (seed)",
  "most (seed)",
];

/** Beyond these sizes a number is written with an exponent. */
const PLAIN = { from: 1e-6, to: 1e15 };
const MOST_DECIMALS = 10;
const SHORTEST_HEADING = 5;

export type Format = (value: number) => string;

export function headline({ runs, variants, failures }: Summary): string {
  const varied = variants.length > 1 ? ` of ${counted(variants.length, "variant")}` : "";
  return `${counted(runs, "run")}${varied}${failures > 0 ? `, ${formatCount(failures)} failed` : ""}`;
}

/** Each varied path by as little of its end as says which it is, such as `speed` or `Gravity.y`. */
export function variantHeadings({ paths }: Summary): string[] {
  return paths.map((path) => {
    const steps = path.split(".");
    const ends = steps.map((_, index) => steps.slice(-1 - index).join("."));
    const isOwn = (end: string) => paths.every((other) => other === path || !other.endsWith(end));
    return ends.find((end) => end.length >= SHORTEST_HEADING && isOwn(end)) ?? path;
  });
}

export function variantCells({ paths }: Summary, variant: Variant): string[] {
  return paths.map((path) => (Object.hasOwn(variant, path) ? asTyped(variant[path]) : ""));
}

/** With enough decimals to tell one run in all from none. */
export function percentFormat(runs: number): Format {
  const decimals = Math.max(1, Math.ceil(Math.log10(runs)) - 2);
  return (share) => `${(100 * share).toFixed(decimals)}%`;
}

/** With the decimals that show two digits of the narrowest interval, the same in every row. */
export function meanFormat({ rows }: NumberSection): Format {
  const widths = rows.map(({ interval }) => (interval ? interval.high - interval.low : 0));
  const narrowest = Math.min(...widths.filter((width) => width > 0));
  if (narrowest === Infinity) return plain;
  const decimals = Math.max(0, 1 - Math.floor(Math.log10(narrowest)));
  if (decimals > MOST_DECIMALS) return plain;
  const fixed = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  const { format } = new Intl.NumberFormat("en", { ...fixed, signDisplay: "negative" });
  return (value) => (Math.abs(value) < PLAIN.to ? format(value) : plain(value));
}

const SHORT = new Intl.NumberFormat("en", { maximumSignificantDigits: 6 });

export function plain(value: number): string {
  if (Number.isInteger(value) && Math.abs(value) < PLAIN.to) return formatCount(value + 0);
  const size = Math.abs(value);
  return size >= PLAIN.from && size < PLAIN.to ? SHORT.format(value) : value.toPrecision(4);
}

export function intervalText(interval: Interval | undefined, format: Format): string {
  return interval ? `${format(interval.low)} to ${format(interval.high)}` : "";
}

export function shareCells({ runs, count, share, interval, seed }: ShareRow): string[] {
  const format = percentFormat(runs);
  return [formatCount(count), format(share), intervalText(interval, format), `${seed ?? ""}`];
}

export function meanCells(row: MeanRow, format: Format): string[] {
  const { runs, mean, interval, deviation, least, most } = row;
  return [
    formatCount(runs),
    format(mean),
    intervalText(interval, format),
    deviation === undefined ? "" : format(deviation),
    ...[least, most].map(({ value, seed }) => `${plain(value)} (${seed})`),
  ];
}
