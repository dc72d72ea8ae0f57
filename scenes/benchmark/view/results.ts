import { el } from "tickloom/io/browser";
import {
  type BenchReport,
  type Comparison,
  formatCount,
  formatTime,
  type PlotLine,
  plotSvg,
  type SweepPlan,
  withChange,
} from "tickloom/io/measure";
import type { Row } from "./measure.ts";

const FIGURES = [
  { key: "median", label: "Frame", colour: "var(--tl-accent)" },
  { key: "p99", label: "Slowest", colour: "var(--tl-bad)" },
  { key: "mainThread", label: "Main thread", colour: "var(--tl-cool)" },
] as const;

export function plotOf(
  rows: readonly Row[],
  { from, hertz }: SweepPlan,
  saved?: BenchReport,
): Element {
  const lines = FIGURES.map(
    ({ key, ...line }): PlotLine => ({
      ...line,
      points: rows.map((row) => [row.count, row[key]]),
    }),
  );
  if (saved) {
    const points = saved.rows.map(({ count, median }) => [count, median] as const);
    lines.push({ label: "Saved", colour: FIGURES[0].colour, dashed: true, points });
  }
  const markup = plotSvg({
    label: "Milliseconds a frame, by the number of sprites",
    unit: "ms",
    width: 470,
    height: 250,
    limit: { value: 1000 / hertz, label: `${hertz} Hz` },
    covering: [
      [from, 0.1],
      [100 * from, 100],
    ],
    lines,
  });
  return new DOMParser().parseFromString(markup, "text/html").body.children[0];
}

/** The row whose count is `best` stands out. */
export function tableOf(
  rows: readonly Row[],
  best: number | null,
  comparison?: Comparison,
): HTMLElement {
  const headings = ["Sprites", ...FIGURES.map(({ label }) => label)];
  function cellOf(row: Row, key: (typeof FIGURES)[number]["key"]): HTMLElement {
    const ratios = comparison?.ratios.find(({ count }) => count === row.count);
    return el(
      "td",
      {},
      withChange(`${formatTime(row[key])} ms`, key === "median" ? ratios?.median : null),
    );
  }
  const lineOf = (row: Row) =>
    el(
      "tr",
      { "aria-current": row.count === best },
      el("td", {}, formatCount(row.count)),
      ...FIGURES.map(({ key }) => cellOf(row, key)),
    );
  return el(
    "table",
    {},
    el("tr", {}, ...headings.map((heading) => el("th", {}, heading))),
    ...rows.toSorted((a, b) => a.count - b.count).map(lineOf),
  );
}
