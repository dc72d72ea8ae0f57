// Sorts the records into grids, as grid.ts and level.ts do.
// biome-ignore-all lint/style/useImportType: AssemblyScript has no "import type".
import { FEWEST_BUCKETS, GROUPS, Job, job, KINDS, LEVELS, Level } from "./job.as.ts";
import {
  END_X,
  IS_OUT_OF_ROOM,
  LAYERS,
  MASK,
  RADIUS,
  RECORD_BYTES,
  RECORDS,
  WIDTH,
} from "./layout.ts";

const LEVEL_BYTES = 48;
const FINEST_CELL: f32 = 1.0 / 0x1000000;
const SMALLEST_CELL: f32 = 1e-12;
const LARGEST_COORDINATE: f32 = 1e38;
const DOUBLING = 1 << 23;
const GOLDEN_RATIO = 0.618;
const SLACK = 1.000001;

/** Gives the number of slots, which is that of the records less those that are nowhere. */
export function file(count: i32): i32 {
  store<i32>(IS_OUT_OF_ROOM, 0);
  memory.fill(LEVELS, 0, KINDS * LEVEL_BYTES);
  classify(count);
  const slots = sort(count, linkLevels());
  gather();
  return slots;
}

/** Writes each box, and counts it into its level. */
function classify(count: i32): void {
  const classShift = job().classShift;
  const boxes = job().boxes;
  const places = job().places;
  let sum: i64 = 0;
  for (let index = 0; index < count; index++) {
    const record = RECORDS + index * RECORD_BYTES;
    const start = v128.load(record);
    const end = v128.load(record, END_X * 8);
    const sides = f64x2.promote_low_f32x4(v128.load64_zero(record, WIDTH * 4));
    const radius = f64x2.splat(load<f32>(record, RADIUS * 4));
    const reach = f64x2.add(f64x2.mul(sides, f64x2.splat(0.5)), radius);
    // One instruction each. They keep only a NaN that comes first, so each end comes first once.
    const low = f32x4.demote_f64x2_zero(f64x2.sub(f64x2.pmin(start, end), reach));
    const high = f32x4.demote_f64x2_zero(f64x2.add(f64x2.pmax(end, start), reach));
    const box = i64x2.shuffle(low, high, 0, 2);
    v128.store(boxes + index * 16, box);
    store<usize>(places + index * 4, 0);
    const distances = f32x4.abs(box);
    if (!i32x4.all_true(f32x4.lt(distances, f32x4.splat(LARGEST_COORDINATE)))) continue;
    const finest = f32x4.mul(distances, f32x4.splat(FINEST_CELL));
    const size = largest(f32x4.pmax(f32x4.sub(high, low), finest));
    const bits = reinterpret<i32>(size);
    sum += bits;
    const layers = load<i32>(record, LAYERS * 4);
    const mask = load<i32>(record, MASK * 4);
    const group = (layers & mask) !== 0 ? 32 : clz(layers);
    const address = LEVELS + (((bits - classShift) >> 24) * GROUPS + group) * LEVEL_BYTES;
    const level = changetype<Level>(address);
    if (size > level.cellSize) level.cellSize = size;
    level.count++;
    level.layers |= layers;
    level.mask |= mask;
    store<usize>(places + index * 4, address);
  }
  job().classShift = (i32(sum / count) - DOUBLING) & (2 * DOUBLING - 1);
}

function largest(sizes: v128): f32 {
  const two = f32x4.pmax(sizes, f32x4.shuffle(sizes, sizes, 2, 3, 0, 1));
  const one = f32x4.pmax(two, i64x2.shr_u(two, 32));
  return f32x4.extract_lane(f32x4.pmax(one, f32x4.splat(SMALLEST_CELL)), 0);
}

/** Gives each level in use its buckets, and gives the address where those end. */
function linkLevels(): usize {
  let end = job().buckets;
  let link = changetype<usize>(job()) + offsetof<Job>("firstLevel");
  for (let kind = 0; kind < KINDS; kind++) {
    const address = LEVELS + kind * LEVEL_BYTES;
    const level = changetype<Level>(address);
    if (level.count === 0) continue;
    store<usize>(link, address);
    link = address + offsetof<Level>("next");
    level.cellSize *= SLACK;
    level.cellsPerUnit = 1 / level.cellSize;
    level.buckets = max(FEWEST_BUCKETS, 1 << (32 - clz(level.count)));
    level.rowStride = i32(f64(level.buckets) * GOLDEN_RATIO) | 1;
    level.starts = end;
    end += level.buckets * 4;
  }
  store<usize>(link, 0);
  return end;
}

/** A counting sort of the records by level and bucket. */
function sort(count: i32, end: usize): i32 {
  const boxes = job().boxes;
  const places = job().places;
  const records = job().records;
  const buckets = job().buckets;
  memory.fill(buckets, 0, end + 4 - buckets);
  for (let index = 0; index < count; index++) {
    const address = load<usize>(places + index * 4);
    if (address === 0) continue;
    const level = changetype<Level>(address);
    const column = level.cell(load<f32>(boxes + index * 16));
    const row = level.cell(load<f32>(boxes + index * 16, 4));
    const bucket = level.starts + level.bucket(column, row) * 4;
    store<usize>(places + index * 4, bucket);
  }
  // Each write to a far place has a short loop of its own, so that it holds up no other work.
  for (let index = 0; index < count; index++) {
    const bucket = load<usize>(places + index * 4);
    if (bucket !== 0) store<i32>(bucket, load<i32>(bucket) + 1);
  }
  let slots = 0;
  for (let bucket = buckets; bucket <= end; bucket += 4) {
    slots += load<i32>(bucket);
    store<i32>(bucket, slots);
  }
  for (let index = 0; index < count; index++) {
    const bucket = load<usize>(places + index * 4);
    if (bucket === 0) continue;
    const slot = load<i32>(bucket) - 1;
    store<i32>(bucket, slot);
    store<usize>(places + index * 4, records + slot * 4);
  }
  for (let index = 0; index < count; index++) {
    const place = load<usize>(places + index * 4);
    if (place !== 0) store<i32>(place, index);
  }
  return slots;
}

/** Lays the boxes out by slot, a column for each side. */
function gather(): void {
  const plan = job();
  for (let address = plan.firstLevel; address !== 0; address = changetype<Level>(address).next) {
    const level = changetype<Level>(address);
    const end = level.start(level.buckets) * 4;
    for (let at = level.start(0) * 4; at < end; at += 4) {
      const box = plan.boxes + load<i32>(plan.records + at) * 16;
      const bottom = load<f32>(box, 4);
      store<f32>(plan.lefts + at, load<f32>(box));
      store<f32>(plan.bottoms + at, bottom);
      store<f32>(plan.rights + at, load<f32>(box, 8));
      store<f32>(plan.tops + at, load<f32>(box, 12));
      store<i32>(plan.rows + at, level.cell(bottom));
    }
  }
}
