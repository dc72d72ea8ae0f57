// Finds the pairs of paths whose boxes overlap, and tests those that are straight.
// biome-ignore-all lint/style/useImportType: AssemblyScript has no "import type".
import { Pairing } from "../pairing.ts";
import { job, Level } from "./job.as.ts";
import {
  A,
  B,
  BYTES_FOR_A_PAIR,
  END_X,
  END_Y,
  HAS_PARTED,
  HEADER_BYTES,
  HEIGHT,
  ID,
  IS_OUT_OF_ROOM,
  LAYERS,
  MASK,
  NORMAL_XS,
  NORMAL_YS,
  OWNER,
  PAIR_BYTES,
  PATH,
  RADIUS,
  RECORD_BYTES,
  RECORDS,
  RUN_END,
  RUN_ID_BITS,
  RUN_ROOM,
  RUN_TOUCHES,
  RUN_UNDECIDED,
  START_X,
  START_Y,
  STRAIGHT,
  TIMES,
  TOUCH_BYTES,
  TOUCHES,
  WIDTH,
} from "./layout.ts";

export { file } from "./file.as.ts";
export { layOut } from "./job.as.ts";
export { writeRecords } from "./records.as.ts";
export { sortTouches } from "./sort.as.ts";

/** Pairs whose records fit in the nearest cache together. */
const BATCH = 128;
/** Where a run's header has room for a `Pairing`. */
const SCRATCH = 32;
const MARGIN = 1e-3;

/** The slots from `start` to `end` have room for so many pairs each, less a header. */
export function run(room: i32, start: i32, end: i32): void {
  const header = job().pairs + start * room * BYTES_FOR_A_PAIR;
  const length = ((end - start) * room * BYTES_FOR_A_PAIR - HEADER_BYTES) / BYTES_FOR_A_PAIR;
  const pairs = header + HEADER_BYTES;
  const lastPair = pairs + (length - 1) * PAIR_BYTES;
  memory.fill(header, 0, HEADER_BYTES);
  store<i32>(header, end, RUN_END * 4);
  store<i32>(header, length, RUN_ROOM * 4);
  let next = pairs;
  for (let address = job().firstLevel; address !== 0; address = changetype<Level>(address).next) {
    const level = changetype<Level>(address);
    const first = max(start, level.start(0));
    const last = min(end, level.start(level.buckets));
    for (let other = address; other !== 0; other = changetype<Level>(other).next) {
      const among = changetype<Level>(other);
      if ((level.layers & among.mask) === 0 || (level.mask & among.layers) === 0) continue;
      if (other === address) next = searchWithin(first, last, level, next, lastPair);
      else next = searchAmong(first, last, among, next, lastPair);
      if (next === lastPair) {
        store<i32>(IS_OUT_OF_ROOM, 1);
        return;
      }
    }
  }
  settle(header, next);
}

/**
 * Pairs some slots with the overlapping boxes of their own level. Each looks only ahead: in the rest
 * of its cell, the next cell, and the three above. It writes pairs as `scan` does.
 */
function searchWithin(
  firstSlot: i32,
  endSlot: i32,
  level: Level,
  first: usize,
  last: usize,
): usize {
  let pair = first;
  for (let slot = firstSlot; slot < endSlot && pair < last; slot++) {
    const column = level.cell(load<f32>(job().lefts + slot * 4));
    const row = load<i32>(job().rows + slot * 4);
    const own = level.bucket(column, row);
    const above = level.bucket(column - 1, row + 1);
    if (own + 2 <= level.buckets && above + 3 <= level.buckets) {
      pair = inline.always(scan(slot, row, slot + 1, level.start(own + 2), pair, last));
      pair = inline.always(
        scan(slot, row + 1, level.start(above), level.start(above + 3), pair, last),
      );
    } else {
      pair = scan(slot, row, slot + 1, level.start(own + 1), pair, last);
      pair = scanCells(slot, level, row, column + 1, column + 1, pair, last);
      pair = scanCells(slot, level, row + 1, column - 1, column + 1, pair, last);
    }
  }
  return pair;
}

/** Pairs some slots with the overlapping boxes of another level. */
function searchAmong(firstSlot: i32, endSlot: i32, level: Level, first: usize, last: usize): usize {
  let pair = first;
  for (let slot = firstSlot; slot < endSlot && pair < last; slot++) {
    const left = level.cell(load<f32>(job().lefts + slot * 4) - level.cellSize);
    const bottom = level.cell(load<f32>(job().bottoms + slot * 4) - level.cellSize);
    const right = level.cell(load<f32>(job().rights + slot * 4));
    const top = level.cell(load<f32>(job().tops + slot * 4));
    for (let row = bottom; row <= top; row++) {
      pair = inline.always(scanCells(slot, level, row, left, right, pair, last));
    }
  }
  return pair;
}

/** A row's cells have consecutive buckets, which may go on from the level's first. */
function scanCells(
  slot: i32,
  level: Level,
  row: i32,
  left: i32,
  right: i32,
  first: usize,
  last: usize,
): usize {
  let pair = first;
  let start = level.bucket(left, row);
  const end = level.bucket(right, row) + 1;
  if (end <= start) {
    pair = scan(slot, row, level.start(start), level.start(level.buckets), pair, last);
    start = 0;
  }
  return inline.always(scan(slot, row, level.start(start), level.start(end), pair, last));
}

/**
 * Pairs a slot with those from `start` to `end` that are in `row` and overlap it, four at a time.
 * It writes from `first` on, and gives where the next pair goes, which is `last` if there is no room.
 */
function scan(slot: i32, row: i32, start: i32, end: i32, first: usize, last: usize): usize {
  const lefts = job().lefts;
  const bottoms = job().bottoms;
  const rights = job().rights;
  const tops = job().tops;
  let pair = first;
  let from = start;
  do {
    const at = from * 4;
    const acrossX = v128.and(
      f32x4.le(v128.load(lefts + at), v128.load32_splat(rights + slot * 4)),
      f32x4.ge(v128.load(rights + at), v128.load32_splat(lefts + slot * 4)),
    );
    const acrossY = v128.and(
      f32x4.le(v128.load(bottoms + at), v128.load32_splat(tops + slot * 4)),
      f32x4.ge(v128.load(tops + at), v128.load32_splat(bottoms + slot * 4)),
    );
    const isInRow = i32x4.eq(v128.load(job().rows + at), i32x4.splat(row));
    const beforeEnd = (1 << min(end - from, 4)) - 1;
    let lanes = i32x4.bitmask(v128.and(v128.and(acrossX, acrossY), isInRow)) & beforeEnd;
    // The first lane is written whether it overlaps or not, which saves a mispredicted branch.
    do {
      store<i32>(pair, slot);
      store<i32>(pair, from + ctz(lanes), 4);
      pair = min(pair + i32(lanes !== 0) * PAIR_BYTES, last);
      lanes &= lanes - 1;
    } while (lanes !== 0);
    from += 4;
  } while (from < end);
  return pair;
}

/** Turns a run's pairs of slots, up to `end`, into its touches and its undecided pairs. */
function settle(header: usize, end: usize): void {
  const records = job().records;
  const pairs = header + HEADER_BYTES;
  const pairing = changetype<Pairing>(header + SCRATCH);
  let undecided = 0;
  for (let batch = pairs; batch < end; batch += BATCH * PAIR_BYTES) {
    const batchEnd = min(end, batch + BATCH * PAIR_BYTES);
    for (let side = batch; side < batchEnd; side += 4) {
      store<usize>(side, RECORDS + load<i32>(records + load<i32>(side) * 4) * RECORD_BYTES);
    }
    // Records lie far apart. A short loop with no branch lets the processor fetch many at once.
    for (let pair = batch; pair < batchEnd; pair += PAIR_BYTES) {
      const one = load<usize>(pair);
      const other = load<usize>(pair, 4);
      const isInOrder = load<i32>(one, ID * 4) < load<i32>(other, ID * 4);
      store<u64>(pair, rotl<u64>(load<u64>(pair), 32 * i32(!isInOrder)));
    }
    for (let pair = batch; pair < batchEnd; pair += PAIR_BYTES) {
      const a = load<usize>(pair);
      const b = load<usize>(pair, 4);
      if (!meet(a, b)) continue;
      if (load<i32>(a, PATH * 4) === STRAIGHT && load<i32>(b, PATH * 4) === STRAIGHT) {
        inline.always(judge(a, b, pairing, header));
      } else store<u64>(pairs + undecided++ * PAIR_BYTES, load<u64>(pair));
    }
  }
  store<i32>(header, undecided, RUN_UNDECIDED * 4);
}

function meet(a: usize, b: usize): bool {
  return (
    (load<i32>(a, LAYERS * 4) & load<i32>(b, MASK * 4)) !== 0 &&
    (load<i32>(b, LAYERS * 4) & load<i32>(a, MASK * 4)) !== 0 &&
    load<i32>(a, OWNER * 4) !== load<i32>(b, OWNER * 4)
  );
}

/** Adds a touch to the run, unless two straight paths never meet. It follows find-touches.ts. */
function judge(a: usize, b: usize, pairing: Pairing, header: usize): void {
  pairing.halfWidth = f64(load<f32>(a, WIDTH * 4)) / 2 + f64(load<f32>(b, WIDTH * 4)) / 2;
  pairing.halfHeight = f64(load<f32>(a, HEIGHT * 4)) / 2 + f64(load<f32>(b, HEIGHT * 4)) / 2;
  pairing.radius = f64(load<f32>(a, RADIUS * 4)) + f64(load<f32>(b, RADIUS * 4));
  const endX = load<f64>(a, END_X * 8) - load<f64>(b, END_X * 8);
  const endY = load<f64>(a, END_Y * 8) - load<f64>(b, END_Y * 8);
  pairing.x = endX;
  pairing.y = endY;
  const endsInside = pairing.distance() < 0;
  pairing.x = load<f64>(a, START_X * 8) - load<f64>(b, START_X * 8);
  pairing.y = load<f64>(a, START_Y * 8) - load<f64>(b, START_Y * 8);
  let time: f64 = 0;
  const gap = pairing.distance();
  const moveX = endX - pairing.x;
  const moveY = endY - pairing.y;
  if (gap < 0) inline.always(pairing.findNormal());
  else if (isOutOfReach(gap, abs(moveX) + abs(moveY), pairing)) return;
  else time = pairing.entry(moveX, moveY);
  if (!(time < 1)) {
    if (!endsInside) return;
    time = Infinity;
    pairing.x = endX;
    pairing.y = endY;
    pairing.findNormal();
  }
  const parted = time === 0 && !endsInside;
  addTouch(header, load<i32>(a, OWNER * 4), load<i32>(b, OWNER * 4), time, pairing, parted);
}

/** As `Touches.add` does. */
function addTouch(
  header: usize,
  first: i32,
  second: i32,
  time: f64,
  normal: Pairing,
  parted: bool,
): void {
  const arrays = header + HEADER_BYTES;
  const length = load<i32>(header, RUN_ROOM * 4);
  const index = load<i32>(header, RUN_TOUCHES * 4);
  const touch = arrays + TOUCHES * length + index * TOUCH_BYTES;
  const way: f64 = first < second ? 1 : -1;
  store<i32>(touch, min(first, second), A * 4);
  store<i32>(touch, max(first, second), B * 4);
  store<i32>(touch, i32(parted), HAS_PARTED * 4);
  store<f64>(arrays + TIMES * length + index * 8, time);
  store<f64>(arrays + NORMAL_XS * length + index * 8, way * normal.normalX + 0);
  store<f64>(arrays + NORMAL_YS * length + index * 8, way * normal.normalY + 0);
  store<i32>(header, index + 1, RUN_TOUCHES * 4);
  store<i32>(header, load<i32>(header, RUN_ID_BITS * 4) | first | second, RUN_ID_BITS * 4);
}

/** Whether a move is too short to close a gap, by far more than rounding could make up. */
function isOutOfReach(gap: f64, move: f64, pairing: Pairing): bool {
  return gap > move + MARGIN * (move + pairing.halfWidth + pairing.halfHeight + pairing.radius);
}
