import { type IdBuffer, withRoom } from "./buffers.ts";

let spare = new Int32Array(0);

/** A stable merge sort by `keys[id]`. A typed array's own would call back for each comparison. */
export function sortByKey({ ids, length }: IdBuffer, keys: Float64Array): void {
  spare = withRoom(spare, length);
  for (let width = 1; width < length; width *= 2) {
    for (let start = 0; start + width < length; start += 2 * width) {
      merge(ids, keys, start, width, Math.min(start + 2 * width, length));
    }
  }
}

/** The first run has `width` ids from `start` on, and the second has the rest up to `end`. */
function merge(
  ids: Int32Array,
  keys: Float64Array,
  start: number,
  width: number,
  end: number,
): void {
  const first = spare;
  for (let index = 0; index < width; index++) first[index] = ids[start + index];
  let left = 0;
  let right = start + width;
  let next = start;
  while (left < width && right < end) {
    ids[next++] = keys[ids[right]] < keys[first[left]] ? ids[right++] : first[left++];
  }
  while (left < width) ids[next++] = first[left++];
}
