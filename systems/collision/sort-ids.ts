import { type IdBuffer, withRoom } from "./buffers.ts";

/** Up to this many, moving each id to its place beats counting digits. */
const FEW = 48;
const DIGIT_BITS = 8;
const LAST_DIGIT = 255;

const places = /* @__PURE__ */ new Int32Array(LAST_DIGIT + 1);
let spare = new Int32Array(0);

/** Leaves each id once, in ascending order. A typed array's own `sort` would need a new view. */
export function sortDistinct(buffer: IdBuffer): void {
  const { ids, length } = buffer;
  if (length < 2) return;
  if (length <= FEW) insertionSort(ids, length);
  else radixSort(ids, length);
  let kept = 1;
  for (let index = 1; index < length; index++) {
    if (ids[index] !== ids[kept - 1]) ids[kept++] = ids[index];
  }
  buffer.length = kept;
}

function insertionSort(ids: Int32Array, length: number): void {
  for (let index = 1; index < length; index++) {
    const id = ids[index];
    let at = index;
    for (; at > 0 && ids[at - 1] > id; at--) ids[at] = ids[at - 1];
    ids[at] = id;
  }
}

/** An id has three digits. */
function radixSort(ids: Int32Array, length: number): void {
  spare = withRoom(spare, length);
  sortByDigit(ids, spare, length, 0);
  sortByDigit(spare, ids, length, DIGIT_BITS);
  sortByDigit(ids, spare, length, 2 * DIGIT_BITS);
  for (let index = 0; index < length; index++) ids[index] = spare[index];
}

function sortByDigit(from: Int32Array, to: Int32Array, length: number, shift: number): void {
  places.fill(0);
  for (let index = 0; index < length; index++) places[(from[index] >> shift) & LAST_DIGIT]++;
  for (let digit = 1; digit <= LAST_DIGIT; digit++) places[digit] += places[digit - 1];
  for (let index = length - 1; index >= 0; index--) {
    to[--places[(from[index] >> shift) & LAST_DIGIT]] = from[index];
  }
}
