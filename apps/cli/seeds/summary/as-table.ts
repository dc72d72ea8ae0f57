import { aligned, harmless } from "../../output.ts";
import {
  headline,
  MEAN_HEADINGS,
  METHODS,
  meanCells,
  meanFormat,
  SHARE_HEADINGS,
  shareCells,
  variantCells,
  variantHeadings,
} from "./cells.ts";
import type { Summary } from "./summary.ts";

export function summaryAsTable(summary: Summary, title: string): string {
  const { outcomes, numbers, notes } = summary;
  const paths = variantHeadings(summary);
  const shares = outcomes.flatMap(({ name, rows }) =>
    rows.map((row, index) => [
      index === 0 ? name : "",
      ...variantCells(summary, row.variant),
      ...shareCells(row),
    ]),
  );
  const means = numbers.flatMap((section) => {
    const format = meanFormat(section);
    return section.rows.map((row, index) => [
      index === 0 ? section.name : "",
      ...variantCells(summary, row.variant),
      ...meanCells(row, format),
    ]);
  });
  const table = (headings: string[], rows: string[][]) =>
    rows.length === 0 ? [] : [...aligned([headings, ...rows], 1), ""];
  const lines = [
    `${title}: ${headline(summary)}`,
    "",
    ...table(["outcome", ...paths, ...SHARE_HEADINGS], shares),
    ...table(["number", ...paths, ...MEAN_HEADINGS], means),
    METHODS,
    ...notes,
  ];
  return lines.map((line) => harmless(line).trimEnd()).join("\n");
}
