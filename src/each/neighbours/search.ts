// Finds the candidates for neighbours: the members of the cells around one. They lie in three runs
// of slots, one for each row. See crowd.ts for the language that these functions keep to.
import { COLUMNS_IN_REACH } from "./cells.ts";
import { bandOf, bucketOf, type Crowd, hasCellBuckets, prefetch } from "./crowd.ts";

/** Members of one band. */
const MOST_PREFETCHED = 8192;

/** For the scalar body: gives the place of each candidate for the member of `own` at `place`. */
export function visitCandidates(
  own: Crowd,
  others: Crowd,
  visit: (candidate: number) => void,
  place: number,
): void {
  const column = own.columns[place];
  for (let row = own.rows[place] - 1; row <= own.rows[place] + 1; row++) {
    const { start, end } = slotsAround(others, row, column, column);
    for (let slot = start; slot < end; slot++) visit(others.order[slot]);
  }
}

/**
 * For SIMD: runs these slots of `own` in groups, each from one row, against all that is around any
 * of the group. `run` takes four places, and then the start and end of each run of slots. A group of
 * fewer repeats its last member, whose lanes all do the same. `start` and `stop` are weighted.
 */
export function visitGroups(
  own: Crowd,
  others: Crowd,
  run: (...placesAndSlots: number[]) => void,
  start: number,
  stop: number,
): void {
  const { order, rows, columns } = own;
  const end = Math.min(stop >> own.weightBits, own.count);
  let bandEnd = 0;
  for (let slot = start >> own.weightBits; slot < end; ) {
    const first = order[slot];
    const row = rows[first];
    // A slice's first band needs three rows. Each later one has had two of them from the last.
    if (slot >= bandEnd) bandEnd = enterBand(own, others, row, bandEnd === 0 ? row - 1 : row + 1);
    let lastSlot = Math.min(slot + 3, end - 1);
    while (rows[order[lastSlot]] !== row) lastSlot--;
    const second = order[Math.min(slot + 1, lastSlot)];
    const third = order[Math.min(slot + 2, lastSlot)];
    const last = order[lastSlot];
    const below = slotsAround(others, row - 1, columns[first], columns[last]);
    const level = slotsAround(others, row, columns[first], columns[last]);
    const above = slotsAround(others, row + 1, columns[first], columns[last]);
    // biome-ignore format: the places, and then the runs.
    run(
      first, second, third, last,
      below.start, below.end, level.start, level.end, above.start, above.end,
    );
    slot = lastSlot + 1;
  }
}

/** Prefetches for the band of `row` its results, and the others from `firstRow` on. Gives its end. */
function enterBand(own: Crowd, others: Crowd, row: number, firstRow: number): number {
  const start = own.bandStarts[bandOf(own, row)];
  const end = own.bandStarts[bandOf(own, row) + 1];
  // Each slice of a longer band would fetch all of it, and no cache would hold it.
  if (end - start > MOST_PREFETCHED) return end;
  let touched = prefetch(own.touchResults, start, end);
  for (let near = firstRow; near <= row + 1; near++) {
    const band = bandOf(others, near);
    const from = others.bandStarts[band];
    // A few who look at many come to only a few of them.
    const to = Math.min(others.bandStarts[band + 1], from + 2 * (end - start));
    touched += prefetch(others.touchCopies, from, to);
  }
  own.sink[0] = touched;
  return end;
}

/** The slots of a row that are in reach of the columns from `left` to `right`. */
function slotsAround(crowd: Crowd, row: number, left: number, right: number) {
  const index = row & ((1 << crowd.bandBits) - 1);
  const band = { ...crowd.bands[index] };
  const first = Math.max(left - COLUMNS_IN_REACH, band.firstColumn);
  const last = Math.min(right + COLUMNS_IN_REACH, band.lastColumn);
  // An empty band still has the measures of an earlier run.
  const isEmpty = crowd.bandStarts[index] === crowd.bandStarts[index + 1];
  if (isEmpty || row < band.firstRow || row > band.lastRow || first > last) {
    return { start: 0, end: 0 };
  }
  const start = crowd.buckets[bucketOf(crowd, band, row, first)];
  const end = crowd.buckets[bucketOf(crowd, band, row, last) + 1];
  if (hasCellBuckets(band)) return { start, end };
  return {
    start: firstSlotFrom(crowd, row, first, start, end),
    end: firstSlotFrom(crowd, row, last + 1, start, end),
  };
}

/** The first of these slots that is in this cell or a later one. */
function firstSlotFrom(crowd: Crowd, row: number, column: number, start: number, end: number) {
  let low = start;
  for (let high = end; low < high; ) {
    const middle = (low + high) >> 1;
    const place = crowd.order[middle];
    const isEarlier =
      crowd.rows[place] === row ? crowd.columns[place] < column : crowd.rows[place] < row;
    if (isEarlier) low = middle + 1;
    else high = middle;
  }
  return low;
}
