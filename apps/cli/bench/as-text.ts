import { type Comparison, FIGURES } from "./compare.ts";
import type { BenchReport } from "./report-file.ts";
import { type Cells, summarise, systemNames, timeIn } from "./summary.ts";

export function asTable(report: BenchReport, comparison?: Comparison): string {
  const { setting, figures, systems, fitLabel, fit, notes } = summarise(report, comparison);
  const lines = [
    `${report.scene}: ${setting}`,
    "",
    ...aligned(figures, 0),
    "",
    ...aligned(systems, 1),
    "",
    `${fitLabel}: ${fit}`,
    ...notes.flatMap((note) => note.split("\n")),
  ];
  // A name must not be able to steer the terminal.
  return lines.map((line) => line.replace(/\p{Cc}/gu, " ")).join("\n");
}

/** The first `leftward` columns line up on their left, and the others on their right. */
function aligned(cells: Cells, leftward: number): string[] {
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  const pad = (cell: string, column: number) =>
    column < leftward ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return cells.map((row) => row.map(pad).join("  "));
}

const CSV_NAMES = { median: "median_ms", p99: "p99_ms", load: "load_ms", bytesPerEntity: "bytes" };

/** A row for each count, of numbers alone. */
export function asCsv(report: BenchReport, comparison?: Comparison): string {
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
