import { type Comparison, FIGURES, type Figure } from "./compare.ts";
import { formatCount, formatTime, withChange } from "./format.ts";
import type { BenchReport, ReportRow } from "./report.ts";
import { describeFit } from "./sweep.ts";
import { describeRun, describeSerial } from "./systems.ts";

/** Rows of cells, the first of which holds the headings. */
export type Cells = readonly (readonly string[])[];

/** A report in words, for the terminal and the HTML page alike. */
export interface Summary {
  readonly setting: string;
  readonly figures: Cells;
  /** The row that the systems and the headline figures are taken from. */
  readonly focus: ReportRow;
  readonly systems: Cells;
  /** How each compiled system ran: a line for it, and one for each part that ran a lane at a time. */
  readonly runs: readonly string[];
  readonly fitLabel: string;
  readonly fit: string;
  readonly notes: readonly string[];
}

const HEADINGS: Record<Figure, string> = {
  median: "median ms",
  p99: "p99 ms",
  load: "load ms",
  bytesPerEntity: "bytes each",
};

export function summarise(report: BenchReport, comparison?: Comparison): Summary {
  const { rows, fit, settings, crowd } = report;
  const focus = rows.find(({ count }) => count === fit.fits) ?? rows[0];
  const whole = focus.systems.reduce((sum, { mean }) => sum + mean, 0);

  function cellOf(row: ReportRow, figure: Figure): string {
    const shown = figure === "bytesPerEntity" ? formatCount(row[figure]) : formatTime(row[figure]);
    return withChange(shown, comparison?.ratios.find(({ count }) => count === row.count)?.[figure]);
  }

  return {
    setting: [
      ...(crowd?.length ? [`multiplying ${crowd.join(", ")}`] : []),
      `${settings.backend} on ${settings.threads} ${settings.threads === 1 ? "thread" : "threads"}`,
      report.machine,
      ...(comparison ? [`changes are from the report of ${comparison.date.slice(0, 10)}`] : []),
    ].join("; "),
    figures: [
      ["count", "entities", "ticks", ...FIGURES.map((figure) => HEADINGS[figure])],
      ...rows.map((row) => [
        ...[row.count, row.entities, row.ticks].map(formatCount),
        ...FIGURES.map((figure) => cellOf(row, figure)),
      ]),
    ],
    focus,
    systems: [
      [`system, at ${formatCount(focus.count)}`, "mean ms", "share"],
      ...focus.systems.map(({ name, mean }) => [
        name,
        formatTime(mean),
        `${Math.round((100 * mean) / (whole || 1))}%`,
      ]),
    ],
    runs: focus.systems.flatMap(({ name, ran }) =>
      ran
        ? [`${name}: ${describeRun(ran)}`, ...describeSerial(ran).map((line) => `  ${line}`)]
        : [],
    ),
    fitLabel: `Largest count that fits ${fit.hertz} Hz`,
    fit: describeFit(fit) + (comparison ? ` (was ${describeFit(comparison.fit)})` : ""),
    notes: [...report.notes, ...(comparison?.notes ?? [])],
  };
}

/** The names of the systems that ran at any count, the slowest at the largest count first. */
export function systemNames({ rows }: BenchReport): string[] {
  return [...new Set(rows.toReversed().flatMap(({ systems }) => systems.map(({ name }) => name)))];
}

export function timeIn({ systems }: ReportRow, system: string): number {
  return systems.find(({ name }) => name === system)?.mean ?? 0;
}
