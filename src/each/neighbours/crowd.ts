// What sort.ts and search.ts work on. Those two are never called. The compiler writes them into each
// system that has neighbours, as WebAssembly and as JavaScript, with a crowd of its own making.
// In them, every whole number fits in 32 bits, and no index is checked.
import { NOWHERE } from "./cells.ts";

/** Ids are counted in blocks of 2 to the power of this, so that no two threads share a counter. */
export const BLOCK_BITS = 13;
export const MOST_BAND_BITS = 11;
/** How many buckets a band may have for each of its members. */
export const BUCKETS_EACH = 4;

/**
 * The numbers that the engine gives a crowd for each run, and their indexes. There are
 * 2 to the power of `bandBits` bands. For threads, a member counts as 2 to the power of `weightBits`.
 */
export const SETTINGS = { firstId: 0, endId: 1, count: 2, bandBits: 3, weightBits: 4 };

/**
 * A set of entities, sorted by cell. Rows are dealt out in turn to *bands*, which are sorted apart.
 * What the system reads of an entity is copied to a *place* in its band. Its rank in the sorted
 * order is its *slot*.
 */
export interface Crowd extends Readonly<Record<keyof typeof SETTINGS, number>> {
  /** Rows in a unit of distance. */
  readonly scale: number;
  /** A bit for each id. */
  readonly members: Int32Array;
  /** For each block of ids and each band: how many, and later the next free place. */
  readonly tallies: Int32Array;
  /** The first place, and the first slot, of each band. */
  readonly bandStarts: Int32Array;
  readonly bands: readonly Band[];
  /** The first slot of each bucket. */
  readonly buckets: Int32Array;
  /** By id. Until it is dealt a place, a member has its row here. */
  readonly places: Int32Array;
  /** By place. */
  readonly rows: Int32Array;
  readonly columns: Int32Array;
  /** The place in each slot. */
  readonly order: Int32Array;
  x(id: number): number;
  y(id: number): number;
  copyIn(id: number, place: number): void;
  /** Stores what the system has made of an entity's fields. */
  copyOut(id: number, place: number): void;
  /** Each reads some of what is kept for a place, and gives a number that means nothing. */
  touchCopies(place: number): number;
  touchResults(place: number): number;
  /** Takes those numbers, so that no compiler drops the reads. */
  readonly sink: Int32Array;
}

export const BAND_FIELDS = [
  "firstRow",
  "lastRow",
  "firstColumn",
  "lastColumn",
  // A bucket is one cell if the shifts are 0. Each bit of shift doubles it.
  "rowShift",
  "columnShift",
  "bucketsAcross",
  "firstBucket",
] as const;

/** The cells that a band's members span, and how they are divided among its buckets. */
export type Band = Record<(typeof BAND_FIELDS)[number], number>;

export function bandOf(crowd: Crowd, row: number): number {
  const bands = 1 << crowd.bandBits;
  return row === NOWHERE ? bands : row & (bands - 1);
}

/** For a cell that the band spans. Buckets are in the order of their cells. */
export function bucketOf(crowd: Crowd, band: Band, row: number, column: number): number {
  const down = ((row - band.firstRow) >> crowd.bandBits) >> band.rowShift;
  const across = (column - band.firstColumn) >> band.columnShift;
  return band.firstBucket + down * band.bucketsAcross + across;
}

/** A cache line holds this many records of four 32-bit fields. */
const PLACES_IN_LINE = 4;

/**
 * Brings these places into the cache, since WebAssembly has no instruction for that. Lines that are
 * read in a row arrive many at once, where a longer loop that jumps about would wait for each.
 */
export function prefetch(touch: (place: number) => number, from: number, to: number): number {
  let sum = 0;
  for (let place = from; place < to; place += PLACES_IN_LINE) sum += touch(place);
  return sum;
}

export function hasCellBuckets(band: Band): boolean {
  return (band.rowShift | band.columnShift) === 0;
}
