import { compareReports, type Figure } from "./compare.ts";
import { formatCount, formatTime, holding } from "./format.ts";
import { type Plot, type PlotLine, plotSvg } from "./plot.ts";
import STYLE from "./report.css?raw";
import type { BenchReport } from "./report.ts";
import { type Cells, summarise, systemNames, timeIn } from "./summary.ts";

/** The colours `--series-0` and onward of report.css. */
const SERIES = 6;
const colourOf = (series: number) => `var(--series-${series})`;
const turnOf = ({ canvas }: BenchReport) => (canvas ? "frame" : "tick");

/** One page with no script, which loads nothing else. */
export function reportAsHtml(report: BenchReport, saved?: BenchReport): string {
  const summary = summarise(report, saved && compareReports(report, saved));
  const { focus } = summary;
  const at = `at ${formatCount(focus.count)}`;
  const headlines = [
    [summary.fitLabel, summary.fit],
    [`Median ${turnOf(report)} ${at}`, `${formatTime(focus.median)} ms`],
    [`Load ${at}`, `${formatTime(focus.load)} ms`],
    [`Bytes an entity ${at}`, formatCount(focus.bytesPerEntity)],
  ];
  const made = `Tickloom ${report.tickloom}, ${report.date.slice(0, 16).replace("T", " ")} UTC`;
  const drawing = report.canvas
    ? `A frame is a tick and its picture, of ${report.canvas.width} by ${report.canvas.height} pixels.`
    : "Ticks ran headless: drawing is not included.";
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${holding("title", `${report.scene}: benchmark`)}
<link rel="icon" href="data:,">
<style>${STYLE}</style>
<header>${holding("h1", report.scene)}${holding("p", summary.setting)}</header>
<dl>${headlines.map(([label, figure]) => `<div>${holding("dt", label)}${holding("dd", figure)}</div>`).join("")}</dl>
${summary.notes.map((note) => holding("aside", note)).join("\n")}
<main>
${plotsOf(report, saved)
  .map((plot) => `<section>${holding("h2", plot.label)}${plotSvg(plot)}</section>`)
  .join("\n")}
<section><h2>Every count</h2>${table(summary.figures)}</section>
<section class="systems"><h2>Where a ${turnOf(report)} goes</h2>${table(summary.systems)}${summary.runs.map((line) => holding("p", line)).join("")}</section>
</main>
${holding("footer", `${made}. ${drawing}`)}
</html>
`;
}

function plotsOf(report: BenchReport, saved: BenchReport | undefined): Plot[] {
  const { hertz } = report.fit;
  function linesOf(figure: Figure, label: string, series: number): PlotLine[] {
    const colour = colourOf(series);
    const pointsOf = ({ rows }: BenchReport) =>
      rows.map((row) => [row.count, row[figure]] as const);
    const before = saved && { label: `${label}, saved`, dashed: true, points: pointsOf(saved) };
    return [
      { label, colour, points: pointsOf(report) },
      ...(before ? [{ ...before, colour }] : []),
    ];
  }
  const systems = systemNames(report).slice(0, SERIES);
  return [
    {
      label: `Time of a ${turnOf(report)}`,
      unit: "ms",
      lines: [...linesOf("p99", "p99", 1), ...linesOf("median", "median", 0)],
      limit: { value: 1000 / hertz, label: `${hertz} Hz` },
    },
    {
      label: "Time in the slowest systems",
      unit: "ms",
      lines: systems.map((label, series) => ({
        label,
        colour: colourOf(series),
        points: report.rows.map((row) => [row.count, timeIn(row, label)]),
      })),
    },
    { label: "Memory an entity", unit: "B", lines: linesOf("bytesPerEntity", "bytes", 3) },
    { label: "Time to load", unit: "ms", lines: linesOf("load", "load", 4) },
  ];
}

function table([headings, ...rows]: Cells): string {
  const row = (cells: readonly string[], tag: string) =>
    `<tr>${cells.map((cell) => holding(tag, cell)).join("")}</tr>`;
  return `<table>${row(headings, "th")}${rows.map((cells) => row(cells, "td")).join("\n")}</table>`;
}
