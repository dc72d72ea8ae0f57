import type { BenchReport, Comparison } from "tickloom/io/measure";
import { type Cells, summarise } from "../../../io/measure/summary.ts";

export function asTable(report: BenchReport, comparison?: Comparison): string {
  const { setting, figures, systems, runs, fitLabel, fit, notes } = summarise(report, comparison);
  const lines = [
    `${report.scene}: ${setting}`,
    "",
    ...aligned(figures, 0),
    "",
    ...aligned(systems, 1),
    "",
    ...(runs.length > 0 ? [...runs, ""] : []),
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
