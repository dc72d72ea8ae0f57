// Sorts the touches by their two ids, as touches.ts does.
import { RECORDS, SORT_BYTES, TOUCH_BYTES } from "./layout.ts";

/** Its counts fit in the nearest cache. */
const MOST_DIGIT_BITS = 12;

/**
 * A radix sort of the touches at `RECORDS`, whose ids have so many bits. It needs room for as many
 * again, a word for each and `SORT_BYTES` more, and gives the address of the result.
 */
export function sortTouches(count: i32, idBits: i32): usize {
  const passes = (2 * idBits + MOST_DIGIT_BITS - 1) / MOST_DIGIT_BITS;
  const bits = (2 * idBits + passes - 1) / passes;
  const bytes = count * TOUCH_BYTES;
  const places: usize = RECORDS + 2 * bytes;
  // By touch, the address of its digit's place.
  const counters: usize = places + SORT_BYTES;
  let from: usize = RECORDS;
  let to: usize = RECORDS + bytes;
  for (let shift = 0; shift < 2 * idBits; shift += bits) {
    memory.fill(places, 0, 4 << bits);
    // Working the digits out first keeps each write from holding up the reads after it.
    for (let index = 0; index < count; index++) {
      const digit = digitOf(from + index * TOUCH_BYTES, idBits, shift, bits);
      store<usize>(counters + index * 4, places + digit * 4);
    }
    for (let index = 0; index < count; index++) {
      const place = load<usize>(counters + index * 4);
      store<usize>(place, load<usize>(place) + TOUCH_BYTES);
    }
    for (let place = places, next = to; place < places + (4 << bits); place += 4) {
      const size = load<usize>(place);
      store<usize>(place, next);
      next += size;
    }
    for (let index = 0; index < count; index++) {
      const place = load<usize>(counters + index * 4);
      const next = load<usize>(place);
      v128.store(next, v128.load(from + index * TOUCH_BYTES));
      store<usize>(place, next + TOUCH_BYTES);
    }
    const sorted = to;
    to = from;
    from = sorted;
  }
  return from;
}

function digitOf(touch: usize, idBits: i32, shift: i32, bits: i32): i32 {
  const key = (u64(load<u32>(touch)) << idBits) | load<u32>(touch, 4);
  return i32(key >> shift) & ((1 << bits) - 1);
}
