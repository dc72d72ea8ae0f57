import { escapeMarkup, formatCount, holding } from "../../../../io/measure/format.ts";
import BASE_STYLE from "../../../../io/measure/report.css?raw";
import { version } from "../../../../package.json" with { type: "json" };
import { type Variant, variantOptions } from "../variations.ts";
import {
  intervalText,
  MEAN_HEADINGS,
  METHODS,
  meanCells,
  meanFormat,
  percentFormat,
  plain,
  SHARE_HEADINGS,
  shareCells,
  variantCells,
  variantHeadings,
} from "./cells.ts";
import STYLE from "./page.css?raw";
import { axisLabels, axisOver, estimatePlot, spreadPlots } from "./plots.ts";
import type { NumberSection, OutcomeSection, Summary } from "./summary.ts";

/** Near the start of every page, so that a later sweep knows that it may write over it. */
export const PAGE_MARK = "Tickloom sweep";
/** The rows of a plot, and the plots of outcomes. The table and the CSV have them all. */
const MOST_SHOWN = 100;
/** The colours `--series-0` and onward of report.css. */
const SERIES = 6;

/** Where a summary's lines came from. */
export interface Origin {
  readonly title: string;
  /** What repeats a run, but for its seed and values. */
  readonly command: string;
}

/** One page with no script, which loads nothing else. */
export function summaryAsHtml(summary: Summary, { title, command }: Origin): string {
  const { runs, variants, failures, paths, outcomes, numbers } = summary;
  const headlines = { Runs: runs, Variants: variants.length, Failed: failures };
  const isCut = Math.max(variants.length, outcomes.length) > MOST_SHOWN;
  const cut = `This page stops at ${MOST_SHOWN} variants and ${MOST_SHOWN} outcomes. The CSV has them all.`;
  const notes = isCut ? [...summary.notes, cut] : summary.notes;
  const example = [
    command,
    "--seed SEED",
    ...variantOptions(variants[0]),
    "--record run.recording",
  ];
  const shares = outcomes
    .slice(0, MOST_SHOWN)
    .map((section, index) => outcomeCard(summary, shortened(section), index));
  const means = numbers.map((section) => numberCard(summary, shortened(section)));
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="${PAGE_MARK} ${version}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${holding("title", `${title}: sweep`)}
<link rel="icon" href="data:,">
<style>${BASE_STYLE}${STYLE}</style>
<header><h1>${escapeMarkup(title).replaceAll("/", "/<wbr>")}</h1>${holding("p", paths.length > 0 ? `By seed, and by ${paths.join(" and ")}` : "By seed")}</header>
<dl>${Object.entries(headlines)
    .map(
      ([label, count]) => `<div>${holding("dt", label)}${holding("dd", formatCount(count))}</div>`,
    )
    .join("")}</dl>
${notes.map((note) => holding("aside", note)).join("\n")}
<main>
<h2>Outcomes</h2>
${shares.join("\n")}
${means.length > 0 ? "<h2>Numbers</h2>" : ""}
${means.join("\n")}
<h2>To watch a run</h2>
<section class="wide"><p>Take a seed and its values from the figures under any plot, and open the recording in the workbench.</p>${holding("pre", example.join(" "))}</section>
</main>
${holding("footer", `Tickloom ${version}. ${METHODS}`)}
</html>
`;
}

function shortened<Section extends OutcomeSection | NumberSection>(section: Section): Section {
  return { ...section, rows: section.rows.slice(0, MOST_SHOWN) };
}

function outcomeCard(summary: Summary, { name, rows }: OutcomeSection, index: number): string {
  // One scale for all outcomes, since their bars stand side by side.
  const axis = axisOver(0, 1);
  const strips = rows.map(({ variant, runs, share, interval }) => {
    const format = percentFormat(runs);
    const figure = estimate(format(share), intervalText(interval, format));
    return { variant, plot: estimatePlot(axis, share, interval, true), figure };
  });
  const labels = axisLabels(axis, (share) => `${plain(100 * share)}%`);
  const cells = rows.map((row) => [...variantCells(summary, row.variant), ...shareCells(row)]);
  return `<section style="--ink:var(--series-${index % SERIES})">${holding("h3", name)}
${chart(summary, "Share of the runs, with its 95% interval", strips, labels)}
${figures([...variantHeadings(summary), ...SHARE_HEADINGS], cells)}</section>`;
}

function numberCard(summary: Summary, section: NumberSection): string {
  const { name, rows } = section;
  const format = meanFormat(section);
  const axis = axisOver(
    Math.min(...rows.map(({ mean, interval }) => interval?.low ?? mean)),
    Math.max(...rows.map(({ mean, interval }) => interval?.high ?? mean)),
  );
  const means = rows.map(({ variant, mean, interval }) => ({
    variant,
    plot: estimatePlot(axis, mean, interval),
    figure: estimate(format(mean), intervalText(interval, format)),
  }));
  const spread = spreadPlots(rows);
  const spreads = rows.map(({ variant, least, most }, index) => ({
    variant,
    plot: spread.plots[index],
    figure: holding("small", `${plain(least.value)} to ${plain(most.value)}`),
  }));
  const cells = rows.map((row) => [
    ...variantCells(summary, row.variant),
    ...meanCells(row, format),
  ]);
  return `<section class="wide">${holding("h3", name)}<div class="pair">
${chart(summary, "Mean, with its 95% interval", means, axisLabels(axis, plain))}
${chart(summary, "How the runs are spread", spreads, axisLabels(spread.axis, plain))}</div>
${figures([...variantHeadings(summary), ...MEAN_HEADINGS], cells)}</section>`;
}

interface Strip {
  readonly variant: Variant;
  readonly plot: string;
  readonly figure: string;
}

function chart(summary: Summary, caption: string, strips: Strip[], labels: string): string {
  const fields = variantHeadings(summary);
  const rows = strips.map(({ variant, plot, figure }) => {
    const values = variantCells(summary, variant).map(
      (value, index) => `<span>${holding("small", fields[index])} ${escapeMarkup(value)}</span>`,
    );
    return `<div class="label">${values.join(" ")}</div>${plot}<div class="figure">${figure}</div>`;
  });
  const size = strips.length === 1 ? " lone" : "";
  return `<figure>${holding("figcaption", caption)}<div class="chart${size}">${rows.join("\n")}${labels}</div></figure>`;
}

function estimate(value: string, interval: string): string {
  return holding("b", value) + holding("small", interval);
}

function figures(headings: readonly string[], rows: readonly string[][]): string {
  const row = (cells: readonly string[], tag: string) =>
    `<tr>${cells.map((cell) => holding(tag, cell)).join("")}</tr>`;
  const table = `<table>${row(headings, "th")}${rows.map((cells) => row(cells, "td")).join("\n")}</table>`;
  return `<details><summary>Figures and seeds</summary><div>${table}</div></details>`;
}
