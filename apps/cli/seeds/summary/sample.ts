import { countIn, emptyHistogram, type Histogram, widened, widthFor } from "./histogram.ts";

/** A value, and the first seed that gave it. */
export interface Extreme {
  readonly value: number;
  readonly seed: number;
}

/** What is kept of one number over any count of runs. */
export interface Sample {
  runs: number;
  mean: number;
  /** The sum of the squared distances from the mean. */
  squares: number;
  least: Extreme;
  most: Extreme;
  isWhole: boolean;
  histogram: Histogram;
}

/** Of `runs` that all gave one value. */
export function sampleOf(value: number, seed: number, runs = 1): Sample {
  const first = { value, seed };
  const finest = emptyHistogram();
  const histogram = widened(finest, widthFor(value, value, finest.width));
  countIn(histogram, value, runs);
  const isWhole = Number.isInteger(value);
  return { runs, mean: value, squares: 0, least: first, most: first, isWhole, histogram };
}

/** Welford's method, which keeps its digits where the spread is small beside the mean. */
export function addTo(sample: Sample, value: number, seed: number): void {
  const distance = value - sample.mean;
  sample.runs++;
  sample.mean += distance / sample.runs;
  sample.squares += distance * (value - sample.mean);
  if (value < sample.least.value) sample.least = { value, seed };
  if (value > sample.most.value) sample.most = { value, seed };
  sample.isWhole &&= Number.isInteger(value);
  const width = widthFor(sample.least.value, sample.most.value, sample.histogram.width);
  sample.histogram = widened(sample.histogram, width);
  countIn(sample.histogram, value, 1);
}

/** The standard deviation, with Bessel's correction. */
export function deviationOf({ squares, runs }: Sample): number | undefined {
  return runs < 2 ? undefined : Math.sqrt(squares / (runs - 1));
}
