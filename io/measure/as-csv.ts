import { type Comparison, FIGURES } from "./compare.ts";
import type { BenchReport } from "./report.ts";
import { systemNames, timeIn } from "./summary.ts";

const CSV_NAMES = { median: "median_ms", p99: "p99_ms", load: "load_ms", bytesPerEntity: "bytes" };

/** A row for each count, of numbers alone. */
export function reportAsCsv(report: BenchReport, comparison?: Comparison): string {
  const systems = systemNames(report);
  const compared = comparison ? FIGURES : [];
  const headings = [
    "count,entities,ticks",
    ...FIGURES.map((figure) => CSV_NAMES[figure]),
    "fits",
    ...compared.map((figure) => `${CSV_NAMES[figure]}_ratio`),
    ...systems.map(systemHeading),
  ].join(",");
  const rows = report.rows.map((row) => {
    const ratios = comparison?.ratios.find(({ count }) => count === row.count);
    return [
      row.count,
      row.entities,
      row.ticks,
      ...FIGURES.map((figure) => row[figure]),
      Number(row.count <= (report.fit.fits ?? -1)),
      ...compared.map((figure) => ratios?.[figure]),
      ...systems.map((system) => timeIn(row, system)),
    ].join(",");
  });
  // Without the mark, some spreadsheets read UTF-8 as a local code page.
  const mark = /\P{ASCII}/u.test(headings) ? "\uFEFF" : "";
  return mark + [headings, ...rows].join("\n");
}

/**
 * A name never starts its cell, so no spreadsheet takes it for a formula or a date. That includes
 * those which split at a semicolon or a tab.
 */
function systemHeading(name: string): string {
  return `"ms in ${name.replace(/[;\p{Cc}]/gu, " ").replaceAll('"', '""')}"`;
}
