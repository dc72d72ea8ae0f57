import type { Json } from "tickloom";
import type { Variant } from "../variations.ts";
import type { Summary } from "./summary.ts";

const FIGURES =
  "runs,count,estimate,low,high,method,deviation,least,least_seed,most,most_seed,first_seed";

/**
 * A row for each outcome and each number of each variant. A user's text never starts a cell, so no
 * spreadsheet takes it for a formula or a date. That includes those which split at a semicolon or a tab.
 */
export function summaryAsCsv({ paths, outcomes, numbers }: Summary): string {
  const varied = (variant: Variant) => paths.map((path) => valueCell(variant[path]));
  const shares = outcomes.flatMap(({ name, rows }) =>
    rows.map(({ variant, runs, count, share, interval: { low, high }, seed }) => [
      textCell(`share of ${name}`),
      ...varied(variant),
      ...[runs, count, share, low, high, "wilson", "", "", "", "", "", seed],
    ]),
  );
  const means = numbers.flatMap(({ name, method, rows }) =>
    rows.map(({ variant, runs, mean, interval, deviation, least, most }) => [
      textCell(`mean of ${name}`),
      ...varied(variant),
      ...[runs, "", mean, interval?.low, interval?.high, method, deviation],
      ...[least.value, least.seed, most.value, most.seed, ""],
    ]),
  );
  const headings = ["statistic", ...paths.map((path) => textCell(`vary ${path}`)), FIGURES];
  const text = [headings, ...shares, ...means].map((cells) => cells.join(",")).join("\n");
  // Without the mark, some spreadsheets read UTF-8 as a local code page.
  return /\P{ASCII}/u.test(text) ? `\uFEFF${text}` : text;
}

/** As JSON, so text keeps its quotes. */
function valueCell(value: Json | undefined): string {
  if (value === undefined) return "";
  return typeof value === "number" ? String(value) : textCell(JSON.stringify(value));
}

function textCell(text: string): string {
  return `"${text.replace(/[;\p{Cc}]/gu, " ").replaceAll('"', '""')}"`;
}
