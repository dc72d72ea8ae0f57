import { el } from "tickloom/io/browser";
import { formatCount, formatTime, plotSvg, type SweepPlan } from "tickloom/io/measure";
import type { Row } from "./measure.ts";

const FIGURES = [
  { key: "median", label: "Frame", colour: "var(--tl-accent)" },
  { key: "slowest", label: "Slowest", colour: "var(--tl-bad)", dashed: true },
  { key: "mainThread", label: "Main thread", colour: "var(--tl-cool)" },
] as const;

export function plotOf(rows: readonly Row[], { from, hertz }: SweepPlan): Element {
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
    lines: FIGURES.map(({ key, ...line }) => ({
      ...line,
      points: rows.map((row) => [row.count, row[key]]),
    })),
  });
  return new DOMParser().parseFromString(markup, "text/html").body.children[0];
}

/** The row whose count is `best` stands out. */
export function tableOf(rows: readonly Row[], best: number | null): HTMLElement {
  const headings = ["Sprites", ...FIGURES.map(({ label }) => label)];
  const lineOf = (row: Row) =>
    el(
      "tr",
      { "aria-current": row.count === best },
      el("td", {}, formatCount(row.count)),
      ...FIGURES.map(({ key }) => el("td", {}, `${formatTime(row[key])} ms`)),
    );
  return el(
    "table",
    {},
    el("tr", {}, ...headings.map((heading) => el("th", {}, heading))),
    ...rows.toSorted((a, b) => a.count - b.count).map(lineOf),
  );
}
