/** The bins from the first to the last never number more. */
export const MOST_BINS = 40;
const FINEST = 2 ** -30;

/** Counts in bins whose width is a power of two, so that two bins can always become one. */
export interface Histogram {
  readonly width: number;
  /** By the bin's lower end, over the width. */
  readonly counts: Record<string, number>;
}

export const emptyHistogram = (): Histogram => ({ width: FINEST, counts: {} });

/** The least width, from `width` up, at which the bins reach from `least` to `most`. */
export function widthFor(least: number, most: number, width: number): number {
  let wider = width;
  // Written so that a quotient too large for a number counts as too many bins.
  while (!(Math.floor(most / wider) - Math.floor(least / wider) < MOST_BINS)) wider *= 2;
  return wider;
}

export function widened(histogram: Histogram, width: number): Histogram {
  if (width === histogram.width) return histogram;
  const wider = { width, counts: {} };
  for (const [bin, count] of Object.entries(histogram.counts)) {
    countIn(wider, Number(bin) * histogram.width, count);
  }
  return wider;
}

export function countIn({ width, counts }: Histogram, value: number, times: number): void {
  const bin = Math.floor(value / width);
  counts[bin] = (counts[bin] ?? 0) + times;
}
