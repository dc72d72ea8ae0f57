// Each plot is one row's strip. It is placed in percentages, so it fits any width, and its text is
// the page's own.
import { widened, widthFor } from "./histogram.ts";
import type { Interval } from "./intervals.ts";
import type { MeanRow } from "./summary.ts";

/** The share of an axis that is left free at each end, so that no mark is cut. */
const MARGIN = 0.04;
const MOST_MARKS = 4;

export interface Axis {
  /** In percent of the width. */
  at(value: number): number;
  /** Round values to label. */
  readonly marks: readonly number[];
}

export function axisOver(least: number, most: number): Axis {
  const span = most - least;
  if (!(span > 0 && span < Infinity)) return { at: () => 50, marks: [least] };
  const power = 10 ** Math.floor(Math.log10(span / MOST_MARKS));
  const step = power * ([1, 2, 2.5, 5].find((size) => span / (size * power) <= MOST_MARKS) ?? 10);
  const first = Math.ceil(least / step);
  const marks = Array.from({ length: MOST_MARKS + 1 }, (_, index) => (first + index) * step);
  return {
    at: (value) => rounded(100 * (MARGIN + ((1 - 2 * MARGIN) * (value - least)) / span)),
    marks: marks.filter((mark) => mark <= most + step / 1000),
  };
}

/** A dot on the line of its interval, over a bar from 0 if it is a share. */
export function estimatePlot(
  axis: Axis,
  value: number,
  interval?: Interval,
  hasBar = false,
): string {
  const [zero, at] = [axis.at(0), axis.at(value)];
  const bar = `<rect class="bar" x="${zero}%" width="${rounded(at - zero)}%" y="20%" height="60%" rx="2"/>`;
  const reach =
    interval &&
    `<line class="interval" x1="${axis.at(interval.low)}%" x2="${axis.at(interval.high)}%" y1="50%" y2="50%"/>`;
  return strip(axis, `${hasBar ? bar : ""}${reach ?? ""}<circle cx="${at}%" cy="50%" r="4.5"/>`);
}

/** A histogram for each row, all with the same bins and the same scale of shares. */
export function spreadPlots(rows: readonly MeanRow[]): { axis: Axis; plots: string[] } {
  const least = Math.min(...rows.map((row) => row.least.value));
  const most = Math.max(...rows.map((row) => row.most.value));
  const isWhole = rows.every((row) => row.isWhole);
  const finest = Math.max(isWhole ? 1 : 0, ...rows.map((row) => row.histogram.width));
  const width = widthFor(least, most, finest);
  // A whole number stands in the middle of its bar.
  const edgeOf = (bin: number) => bin * width - (isWhole ? 0.5 : 0);
  const [first, last] = [Math.floor(least / width), Math.floor(most / width)];
  const { at, marks } = axisOver(edgeOf(first), edgeOf(last + 1));
  const axis = { at, marks: isWhole ? marks.filter(Number.isInteger) : marks };

  const shares = rows.map(({ histogram, runs }) =>
    Object.entries(widened(histogram, width).counts).map(([bin, count]) => ({
      bin: Number(bin),
      share: count / runs,
    })),
  );
  const tallest = Math.max(...shares.flat().map(({ share }) => share));
  const plots = shares.map((bins) => {
    const bars = bins.map(({ bin, share }) => {
      const [left, right] = [at(edgeOf(bin)), at(edgeOf(bin + 1))];
      // One run in a million still shows.
      const height = rounded(Math.max(5, (88 * share) / tallest));
      return `<rect class="bin" x="${left}%" width="${rounded(right - left)}%" y="${rounded(100 - height)}%" height="${height}%"/>`;
    });
    return strip(axis, bars.join(""));
  });
  return { axis, plots };
}

export function axisLabels({ at, marks }: Axis, format: (value: number) => string): string {
  const labels = marks.map((mark) => `<text x="${at(mark)}%" y="15">${format(mark)}</text>`);
  return `<svg class="axis" aria-hidden="true">${labels.join("")}</svg>`;
}

function strip({ at, marks }: Axis, shapes: string): string {
  const rules = marks.map((mark) => `<line x1="${at(mark)}%" x2="${at(mark)}%" y2="100%"/>`);
  return `<svg aria-hidden="true">${rules.join("")}${shapes}</svg>`;
}

const rounded = (percent: number) => Number(percent.toFixed(2));
