import { RECORD_BYTES, RECORDS } from "./layout.ts";

/** One for each layer, and one for colliders that meet their own kind. */
export const GROUPS = 33;
export const KINDS = 129 * GROUPS;
/** More than the cells that a box can span in a row, so that it reads no bucket twice. */
export const FEWEST_BUCKETS = 16;
/** The address of a `Level` for each kind. */
export const LEVELS: usize = 128;

/** Adding this puts a whole number in a double's low bits, which is faster than converting it. */
const LOW_BITS: f64 = 6755399441055744;

/** Boxes of one size and group, as in level.ts. */
@unmanaged
export class Level {
  cellSize: f64;
  cellsPerUnit: f64;
  count: i32;
  layers: i32;
  mask: i32;
  /** The address of its first bucket, which holds that bucket's first slot. */
  starts: usize;
  buckets: i32;
  rowStride: i32;
  /** The address of the next level in use, or 0. Its boxes are of the same class or a larger. */
  next: usize;

  cell(coordinate: f64): i32 {
    return i32(reinterpret<i64>(floor(coordinate * this.cellsPerUnit) + LOW_BITS));
  }

  bucket(column: i32, row: i32): i32 {
    return (column + row * this.rowStride) & (this.buckets - 1);
  }

  start(bucket: i32): i32 {
    return load<i32>(this.starts + bucket * 4);
  }
}

/** Where everything is. It lies in memory, since each thread has globals of its own. */
@unmanaged
export class Job {
  firstLevel: usize;
  /** Centres a class on the last job's typical size. It changes no result. */
  classShift: i32;
  /** By record: its box, and the address of its level and then of its bucket, or 0. */
  boxes: usize;
  places: usize;
  /** By slot, which is the order of buckets. */
  records: usize;
  lefts: usize;
  bottoms: usize;
  rights: usize;
  tops: usize;
  rows: usize;
  buckets: usize;
  pairs: usize;
}

export function job(): Job {
  return changetype<Job>(16);
}

/** Shares out the memory for so many records. Gives the address of the pairs, which come last. */
export function layOut(count: i32): usize {
  // A search reads four slots at a time, and so up to three past the last.
  const column = ((count + 19) & ~15) * 4;
  const plan = job();
  plan.boxes = RECORDS + count * RECORD_BYTES;
  plan.places = plan.boxes + 4 * column;
  plan.records = plan.places + column;
  plan.lefts = plan.records + column;
  plan.bottoms = plan.lefts + column;
  plan.rights = plan.bottoms + column;
  plan.tops = plan.rights + column;
  plan.rows = plan.tops + column;
  plan.buckets = plan.rows + column;
  plan.pairs = plan.buckets + 2 * column + (KINDS + 1) * FEWEST_BUCKETS * 4;
  return plan.pairs;
}
