// Finds the pairs of paths whose boxes overlap, and tests those that are straight.
// biome-ignore-all lint/style/useImportType: AssemblyScript has no "import type".
import { Pairing } from "../pairing.ts";
import { job, Level } from "./job.as.ts";
import {
  END_X,
  END_Y,
  FIRST,
  HEADER_BYTES,
  HEIGHT,
  ID,
  IS_OUT_OF_ROOM,
  LAYERS,
  MASK,
  NORMAL_X,
  NORMAL_Y,
  OWNER,
  PAIR_BYTES,
  PARTED,
  PATH,
  RADIUS,
  RECORD_BYTES,
  RECORDS,
  RUN_END,
  RUN_PAIRS,
  SECOND,
  START_X,
  START_Y,
  STRAIGHT,
  TIME,
  TOUCHED,
  UNDECIDED,
  VERDICT,
  WIDTH,
} from "./layout.ts";

export { file } from "./file.as.ts";
export { layOut } from "./job.as.ts";
export { sortTouches } from "./sort.as.ts";

/** Pairs whose records fit in the nearest cache together. */
const BATCH = 128;
const MARGIN = 1e-3;

/** The slots from `start` to `end` have room for so many pairs each, less a header. */
export function run(room: i32, start: i32, end: i32): void {
  const header = job().pairs + start * room * PAIR_BYTES;
  const pairs = header + HEADER_BYTES;
  const lastPair = header + ((end - start) * room - 1) * PAIR_BYTES;
  store<i32>(header, end, RUN_END * 4);
  let next = pairs;
  for (let address = job().firstLevel; address !== 0; address = changetype<Level>(address).next) {
    const level = changetype<Level>(address);
    const first = max(start, level.start(0));
    const last = min(end, level.start(level.buckets));
    for (let other = address; other !== 0; other = changetype<Level>(other).next) {
      const among = changetype<Level>(other);
      if ((level.layers & among.mask) === 0 || (level.mask & among.layers) === 0) continue;
      next = search(first, last, among, other === address, next, lastPair);
      if (next === 0) {
        store<i32>(IS_OUT_OF_ROOM, 1);
        return;
      }
    }
  }
  store<i32>(header, settle(pairs, next, changetype<Pairing>(header + 8)), RUN_PAIRS * 4);
}

/**
 * Pairs some slots with the boxes of a level that overlap theirs. In its own, each looks only ahead.
 * It writes from `first` to at most `last`, and gives where the next pair goes, or 0 for no room.
 */
function search(
  firstSlot: i32,
  endSlot: i32,
  level: Level,
  isOwn: bool,
  first: usize,
  last: usize,
): usize {
  const lefts = job().lefts;
  const bottoms = job().bottoms;
  const rights = job().rights;
  const tops = job().tops;
  const rows = job().rows;
  const buckets = level.buckets;
  let pair = first;
  for (let slot = firstSlot; slot < endSlot; slot++) {
    const left = load<f32>(lefts + slot * 4);
    const bottom = load<f32>(bottoms + slot * 4);
    const right = load<f32>(rights + slot * 4);
    const top = load<f32>(tops + slot * 4);
    const lefts4 = f32x4.splat(left);
    const bottoms4 = f32x4.splat(bottom);
    const rights4 = f32x4.splat(right);
    const tops4 = f32x4.splat(top);
    const firstColumn = level.cell(left - level.cellSize);
    const lastColumn = level.cell(right);
    let row = isOwn ? load<i32>(rows + slot * 4) : level.cell(bottom - level.cellSize);
    const lastRow = isOwn ? row + 1 : level.cell(top);
    let bucket = level.bucket(isOwn ? level.cell(left) : firstColumn, row);
    let from = isOwn ? slot + 1 : level.start(bucket);
    while (true) {
      // A row's cells have consecutive buckets, which may go on from the level's first.
      const lastBucket = level.bucket(lastColumn, row);
      const wraps = lastBucket < bucket;
      const to = level.start(wraps ? buckets : lastBucket + 1);
      do {
        const at = from * 4;
        const acrossX = v128.and(
          f32x4.le(v128.load(lefts + at), rights4),
          f32x4.ge(v128.load(rights + at), lefts4),
        );
        const acrossY = v128.and(
          f32x4.le(v128.load(bottoms + at), tops4),
          f32x4.ge(v128.load(tops + at), bottoms4),
        );
        const isMeant = v128.and(
          i32x4.eq(v128.load(rows + at), i32x4.splat(row)),
          i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(to - from)),
        );
        let lanes = i32x4.bitmask(v128.and(v128.and(acrossX, acrossY), isMeant));
        // The first lane is written whether it overlaps or not, which saves a mispredicted branch.
        do {
          store<i32>(pair, slot, FIRST * 4);
          store<i32>(pair, from + ctz(lanes), SECOND * 4);
          pair += i32(lanes !== 0) * PAIR_BYTES;
          if (pair > last) return 0;
          lanes &= lanes - 1;
        } while (lanes !== 0);
        from += 4;
      } while (from < to);
      if (!wraps && ++row > lastRow) break;
      bucket = wraps ? 0 : level.bucket(firstColumn, row);
      from = level.start(bucket);
    }
  }
  return pair;
}

/** Turns the pairs of slots from `first` on into verdicts, and gives how many it kept. */
function settle(first: usize, end: usize, pairing: Pairing): i32 {
  const records = job().records;
  let kept = first;
  for (let batch = first; batch < end; batch += BATCH * PAIR_BYTES) {
    const batchEnd = min(end, batch + BATCH * PAIR_BYTES);
    // Records lie far apart. A short loop with no branch lets the processor fetch many at once.
    for (let pair = batch; pair < batchEnd; pair += PAIR_BYTES) {
      const one = RECORDS + load<i32>(records + load<i32>(pair, FIRST * 4) * 4) * RECORD_BYTES;
      const other = RECORDS + load<i32>(records + load<i32>(pair, SECOND * 4) * 4) * RECORD_BYTES;
      const toLower = (other - one) * i32(load<i32>(other, ID * 4) < load<i32>(one, ID * 4));
      store<i32>(pair, one + toLower, FIRST * 4);
      store<i32>(pair, other - toLower, SECOND * 4);
    }
    for (let pair = batch; pair < batchEnd; pair += PAIR_BYTES) {
      const a = load<usize>(pair, FIRST * 4);
      const b = load<usize>(pair, SECOND * 4);
      if (meet(a, b) && judge(a, b, pairing, kept)) kept += PAIR_BYTES;
    }
  }
  return (kept - first) / PAIR_BYTES;
}

function meet(a: usize, b: usize): bool {
  return (
    (load<i32>(a, LAYERS * 4) & load<i32>(b, MASK * 4)) !== 0 &&
    (load<i32>(b, LAYERS * 4) & load<i32>(a, MASK * 4)) !== 0 &&
    load<i32>(a, OWNER * 4) !== load<i32>(b, OWNER * 4)
  );
}

/** Writes a verdict to `pair`, or gives false if the two never touch. It follows find-touches.ts. */
function judge(a: usize, b: usize, pairing: Pairing, pair: usize): bool {
  if (load<i32>(a, PATH * 4) !== STRAIGHT || load<i32>(b, PATH * 4) !== STRAIGHT) {
    store<usize>(pair, a, FIRST * 4);
    store<usize>(pair, b, SECOND * 4);
    store<i32>(pair, UNDECIDED, VERDICT * 4);
    return true;
  }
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
  if (gap < 0) pairing.findNormal();
  else if (isOutOfReach(gap, abs(moveX) + abs(moveY), pairing)) return false;
  else time = pairing.entry(moveX, moveY);
  if (!(time < 1)) {
    if (!endsInside) return false;
    time = Infinity;
    pairing.x = endX;
    pairing.y = endY;
    pairing.findNormal();
  }
  store<f64>(pair, time, TIME * 8);
  store<f64>(pair, pairing.normalX, NORMAL_X * 8);
  store<f64>(pair, pairing.normalY, NORMAL_Y * 8);
  store<i32>(pair, load<i32>(a, OWNER * 4), FIRST * 4);
  store<i32>(pair, load<i32>(b, OWNER * 4), SECOND * 4);
  store<i32>(pair, select(PARTED, TOUCHED, time === 0 && !endsInside), VERDICT * 4);
  return true;
}

/** Whether a move is too short to close a gap, by far more than rounding could make up. */
function isOutOfReach(gap: f64, move: f64, pairing: Pairing): bool {
  return gap > move + MARGIN * (move + pairing.halfWidth + pairing.halfHeight + pairing.radius);
}
