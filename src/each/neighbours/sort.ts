// The passes that sort a crowd. Each takes a slice of the work, and threads may take the others.
// See crowd.ts for the language that they keep to.
import { columnAt, rowAt } from "./cells.ts";
import {
  type Band,
  BLOCK_BITS,
  BUCKETS_EACH,
  bandOf,
  bucketOf,
  type Crowd,
  hasCellBuckets,
  prefetch,
} from "./crowd.ts";

/** Counts the members of each band, in the blocks that begin among these ids. */
export function tally(crowd: Crowd, start: number, end: number): void {
  const { tallies, scale } = crowd;
  forEachBlock(crowd, start, end, (from, to, counters) => {
    for (let band = 0; band < bandsIn(crowd); band++) tallies[counters + band] = 0;
    forEachMember(crowd, from, to, (id) => {
      const row = rowAt(crowd.x(id), crowd.y(id), scale);
      crowd.places[id] = row;
      tallies[counters + bandOf(crowd, row)]++;
    });
  });
}

/** Turns the counts into places. It is not shared out. */
export function allot(crowd: Crowd): void {
  const { tallies, bandStarts } = crowd;
  let place = 0;
  for (let band = 0; band < bandsIn(crowd); band++) {
    bandStarts[band] = place;
    forEachBlock(crowd, crowd.firstId, crowd.endId, (_from, _to, counters) => {
      const count = tallies[counters + band];
      tallies[counters + band] = place;
      place += count;
    });
  }
  bandStarts[bandsIn(crowd)] = place;
}

/** Copies each member to its place, so that a band is in order of id. */
export function deal(crowd: Crowd, start: number, end: number): void {
  const { tallies, scale } = crowd;
  forEachBlock(crowd, start, end, (from, to, counters) =>
    forEachMember(crowd, from, to, (id) => {
      const row = crowd.places[id];
      const place = tallies[counters + bandOf(crowd, row)]++;
      crowd.places[id] = place;
      crowd.rows[place] = row;
      crowd.columns[place] = columnAt(crowd.x(id), row, scale);
      crowd.copyIn(id, place);
    }),
  );
}

/** Sorts the bands that begin among these places. */
export function sortBands(crowd: Crowd, start: number, end: number): void {
  for (let index = 0; index < bandsIn(crowd); index++) {
    const from = crowd.bandStarts[index];
    const to = crowd.bandStarts[index + 1];
    if (from < start || from >= end || from === to) continue;
    const band = measure(crowd, from, to, from * BUCKETS_EACH + index);
    keep(band, crowd.bands[index]);
    sortBand(crowd, band, from, to);
  }
}

/** After the system has run, takes the results of the blocks that begin here to the columns. */
export function collect(crowd: Crowd, start: number, end: number): void {
  const { tallies, bandStarts } = crowd;
  forEachBlock(crowd, start, end, (from, to, counters) => {
    let touched = 0;
    for (let band = 0; band < bandsIn(crowd); band++) {
      // Dealing has left each tally where the next block's places begin.
      const first =
        from === crowd.firstId ? bandStarts[band] : tallies[counters - bandsIn(crowd) + band];
      touched += prefetch(crowd.touchResults, first, tallies[counters + band]);
    }
    crowd.sink[0] = touched;
    forEachMember(crowd, from, to, (id) => crowd.copyOut(id, crowd.places[id]));
  });
}

/** The last is for those who are nowhere. */
function bandsIn(crowd: Crowd): number {
  return (1 << crowd.bandBits) + 1;
}

function forEachBlock(
  crowd: Crowd,
  start: number,
  end: number,
  visit: (from: number, to: number, counters: number) => void,
): void {
  const size = 1 << BLOCK_BITS;
  for (let from = (start + size - 1) & -size; from < end; from += size) {
    visit(from, Math.min(from + size, crowd.endId), (from >> BLOCK_BITS) * bandsIn(crowd));
  }
}

function forEachMember(crowd: Crowd, from: number, to: number, visit: (id: number) => void): void {
  for (let first = from; first < to; first += 32) {
    let id = first;
    for (let bits = crowd.members[first >> 5]; bits !== 0; bits = (bits >>> 1) | 0) {
      if ((bits & 1) !== 0) visit(id);
      id++;
    }
  }
}

/** Gives a band the smallest buckets that it has room for. */
function measure(crowd: Crowd, from: number, to: number, firstBucket: number): Band {
  let firstRow = crowd.rows[from];
  let lastRow = firstRow;
  let firstColumn = crowd.columns[from];
  let lastColumn = firstColumn;
  for (let place = from + 1; place < to; place++) {
    firstRow = Math.min(firstRow, crowd.rows[place]);
    lastRow = Math.max(lastRow, crowd.rows[place]);
    firstColumn = Math.min(firstColumn, crowd.columns[place]);
    lastColumn = Math.max(lastColumn, crowd.columns[place]);
  }
  const room = (to - from) * BUCKETS_EACH;
  const height = (lastRow - firstRow) >> crowd.bandBits;
  const rowShift = shiftBelow(height, room);
  const roomAcross = rowShift > 0 ? 1 : (room / (height + 1)) | 0;
  const columnShift = shiftBelow(lastColumn - firstColumn, roomAcross);
  const bucketsAcross = ((lastColumn - firstColumn) >> columnShift) + 1;
  const span = { firstRow, lastRow, firstColumn, lastColumn };
  return { ...span, rowShift, columnShift, bucketsAcross, firstBucket };
}

function shiftBelow(value: number, limit: number): number {
  let shift = 0;
  while (value >> shift >= limit) shift++;
  return shift;
}

function keep(band: Band, kept: Band): void {
  kept.firstRow = band.firstRow;
  kept.lastRow = band.lastRow;
  kept.firstColumn = band.firstColumn;
  kept.lastColumn = band.lastColumn;
  kept.rowShift = band.rowShift;
  kept.columnShift = band.columnShift;
  kept.bucketsAcross = band.bucketsAcross;
  kept.firstBucket = band.firstBucket;
}

/** A counting sort by bucket, which is all that a band with no wide gaps needs. */
function sortBand(crowd: Crowd, band: Band, from: number, to: number): void {
  const { buckets, rows, columns } = crowd;
  const bucketAt = (place: number) => bucketOf(crowd, band, rows[place], columns[place]);
  const first = band.firstBucket;
  const end = bucketOf(crowd, band, band.lastRow, band.lastColumn) + 1;
  for (let bucket = first; bucket <= end; bucket++) buckets[bucket] = 0;
  for (let place = from; place < to; place++) buckets[bucketAt(place)]++;
  let slot = from;
  for (let bucket = first; bucket <= end; bucket++) {
    slot += buckets[bucket];
    buckets[bucket] = slot;
  }
  for (let place = to - 1; place >= from; place--) crowd.order[--buckets[bucketAt(place)]] = place;
  if (hasCellBuckets(band)) return;
  for (let bucket = first; bucket < end; bucket++) {
    const count = buckets[bucket + 1] - buckets[bucket];
    if (count > 1) heapSort(crowd, buckets[bucket], count);
  }
}

function heapSort(crowd: Crowd, first: number, count: number): void {
  const { order } = crowd;
  for (let root = (count >> 1) - 1; root >= 0; root--) {
    siftDown(crowd, first, count, root, order[first + root]);
  }
  for (let size = count - 1; size > 0; size--) {
    const place = order[first + size];
    order[first + size] = order[first];
    siftDown(crowd, first, size, 0, place);
  }
}

/** Puts `place` in the heap that starts at the slot `first`, at `root` or below. */
function siftDown(crowd: Crowd, first: number, size: number, root: number, place: number): void {
  const { order } = crowd;
  let hole = root;
  for (let child = 2 * hole + 1; child < size; child = 2 * hole + 1) {
    const slot = first + child;
    if (child + 1 < size && isBefore(crowd, order[slot], order[slot + 1])) child++;
    if (!isBefore(crowd, place, order[first + child])) break;
    order[first + hole] = order[first + child];
    hole = child;
  }
  order[first + hole] = place;
}

function isBefore({ rows, columns }: Crowd, a: number, b: number): boolean {
  if (rows[a] !== rows[b]) return rows[a] < rows[b];
  return columns[a] !== columns[b] ? columns[a] < columns[b] : a < b;
}
