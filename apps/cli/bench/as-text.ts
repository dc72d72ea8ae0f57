import type { BenchReport, Comparison } from "tickloom/io/measure";
import { summarise } from "../../../io/measure/summary.ts";
import { aligned, harmless } from "../output.ts";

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
  return lines.map(harmless).join("\n");
}
