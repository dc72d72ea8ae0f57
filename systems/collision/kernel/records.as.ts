// Makes the records of straight paths, from copies of the columns.
import { job } from "./job.as.ts";
import {
  END_X,
  FROM_XS,
  HEIGHT,
  HEIGHTS,
  ID,
  IDS,
  LAYER_SETS,
  LAYERS,
  MASK,
  MASKS,
  MOTIONS,
  OFFSET_XS,
  OWNER,
  PATH,
  RADII,
  RADIUS,
  RECORD_BYTES,
  RECORDS,
  STRAIGHT,
  WIDTH,
  WIDTHS,
  XS,
} from "./layout.ts";

/**
 * Each copy has room for `span` words. It holds the values of the ids from `firstId` on or, if that
 * is 0, one for each record. Every record is its own owner.
 */
export function writeRecords(count: i32, firstId: i32, span: i32): void {
  const copies = job().pairs;
  const stride = span * 4;
  for (let index = 0; index < count; index++) {
    const id = load<i32>(copies + IDS * stride + index * 4);
    const place = firstId === 0 ? index : id - firstId;
    const at = copies + place * 4;
    const record = RECORDS + index * RECORD_BYTES;
    const isStill = load<u8>(copies + MOTIONS * stride + place) === 0;
    const offset = point(at + OFFSET_XS * stride, stride);
    const start = point(at + select(XS, FROM_XS, isStill) * stride, stride);
    v128.store(record, f64x2.add(start, offset));
    v128.store(record, f64x2.add(point(at + XS * stride, stride), offset), END_X * 8);
    const radius = load<f32>(at + RADII * stride);
    if (radius > 0) {
      store<f32>(record, 0, WIDTH * 4);
      store<f32>(record, 0, HEIGHT * 4);
      store<f32>(record, radius, RADIUS * 4);
    } else {
      store<f32>(record, abs(load<f32>(at + WIDTHS * stride)), WIDTH * 4);
      store<f32>(record, abs(load<f32>(at + HEIGHTS * stride)), HEIGHT * 4);
      store<f32>(record, max<f32>(0, radius), RADIUS * 4);
    }
    store<i32>(record, load<i32>(at + LAYER_SETS * stride), LAYERS * 4);
    store<i32>(record, load<i32>(at + MASKS * stride), MASK * 4);
    store<i32>(record, id, OWNER * 4);
    store<i32>(record, id, ID * 4);
    store<i32>(record, STRAIGHT, PATH * 4);
  }
}

/** The x at an address, and the y from the next copy. */
function point(x: usize, stride: i32): v128 {
  return f64x2.promote_low_f32x4(v128.load32_lane(x + stride, v128.load32_zero(x), 1));
}
