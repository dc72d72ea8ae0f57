import { withRoom } from "./buffers.ts";
import { bitsOf } from "./grid.ts";
import { BOTTOM, BRANCHES, LEFT, type Nodes, RIGHT, SIDES, TOP } from "./tree-nodes.ts";

/** The curve runs through a square of this many cells a side. */
const SIDE_BITS = 8;
const SIDE = 1 << SIDE_BITS;
/** No more than this many share about one node, whatever their order. */
const FEW = 2 * BRANCHES;
/** The bits of a float rise by this power of two for each factor of 16. */
const CLASS_SHIFT = 25;
const SIZE_CLASSES = 128;

// Scratch space, which all worlds share.
let order = new Int32Array(0);
let unsorted = new Int32Array(0);
let keys = new Int32Array(0);
let counts = new Int32Array(0);
let curve: Uint16Array | undefined;

/**
 * The indices of some leaves, in an order in which neighbours are near each other and of like size:
 * by class of size, and then along a Hilbert curve.
 */
export function spatialOrder(leaves: Nodes, count: number): Int32Array {
  order = withRoom(order, count);
  for (let index = 0; index < count; index++) order[index] = index;
  if (count <= FEW) return order;
  unsorted = withRoom(unsorted, count);
  keys = withRoom(keys, count);
  // A leaf's margin stands for its size. One class is centred on the mean, to keep a crowd whole.
  let sum = 0;
  for (let index = 0; index < count; index++) {
    keys[index] = bitsOf(leaves.margins[index]);
    sum += keys[index];
  }
  const shift = (sum / count - (1 << (CLASS_SHIFT - 1))) & ((1 << CLASS_SHIFT) - 1);
  for (let index = 0; index < count; index++) {
    keys[index] = ((keys[index] - shift) >> CLASS_SHIFT) + 1;
  }
  sortByKey(leaves.boxes, 0, count, SIZE_CLASSES);
  return order;
}

/** A counting sort. Many with one key are then sorted within their own bounds, as a clump needs. */
function sortByKey(boxes: Float32Array, start: number, end: number, keyLimit: number): void {
  counts = withRoom(counts, keyLimit);
  const places = counts.fill(0, 0, keyLimit);
  const sorted = order;
  const from = unsorted;
  const keyOf = keys;
  for (let index = start; index < end; index++) {
    from[index] = sorted[index];
    places[keyOf[sorted[index]]]++;
  }
  let most = 0;
  for (let key = 0, place = start; key < keyLimit; key++) {
    const count = places[key];
    if (count > most) most = count;
    places[key] = place;
    place += count;
  }
  for (let index = start; index < end; index++) sorted[places[keyOf[from[index]]]++] = from[index];
  if (most <= FEW) return;
  for (let first = start, next = start; first < end; first = next) {
    while (next < end && keyOf[sorted[next]] === keyOf[sorted[first]]) next++;
    if (next - first > FEW) sortAlongCurve(boxes, first, next);
  }
}

function sortAlongCurve(boxes: Float32Array, start: number, end: number): void {
  const leaves = order;
  const keyOf = keys;
  // Twice each centre, which sorts the same.
  let left = Infinity;
  let bottom = Infinity;
  let right = -Infinity;
  let top = -Infinity;
  for (let index = start; index < end; index++) {
    const at = leaves[index] * SIDES;
    const x = boxes[at + LEFT] + boxes[at + RIGHT];
    const y = boxes[at + BOTTOM] + boxes[at + TOP];
    if (x < left) left = x;
    if (x > right) right = x;
    if (y < bottom) bottom = y;
    if (y > top) top = y;
  }
  const span = Math.max(right - left, top - bottom);
  if (span === 0) return;
  const scale = (SIDE - 0.5) / span;
  // About as many steps of the curve as there are leaves.
  const bits = 2 * Math.min(SIDE_BITS, (33 - Math.clz32(end - start)) >> 1);
  curve ??= hilbertCurve();
  const steps = curve;
  for (let index = start; index < end; index++) {
    const at = leaves[index] * SIDES;
    const column = ((boxes[at + LEFT] + boxes[at + RIGHT] - left) * scale) | 0;
    const row = ((boxes[at + BOTTOM] + boxes[at + TOP] - bottom) * scale) | 0;
    keyOf[leaves[index]] = steps[row * SIDE + column] >> (2 * SIDE_BITS - bits);
  }
  sortByKey(boxes, start, end, 1 << bits);
}

/** By cell, how far along the curve it is. A curve is four of half its size, two of them mirrored. */
function hilbertCurve(): Uint16Array {
  const steps = new Uint16Array(SIDE * SIDE);
  for (let size = 1; size < SIDE; size *= 2) {
    const half = steps.slice(0, size * SIDE);
    const area = size * size;
    for (let y = 0; y < size; y++) {
      for (let x = 0; x < size; x++) {
        const step = half[y * SIDE + x];
        steps[x * SIDE + y] = step;
        steps[(size + y) * SIDE + x] = area + step;
        steps[(size + y) * SIDE + size + x] = 2 * area + step;
        steps[(size - 1 - x) * SIDE + 2 * size - 1 - y] = 3 * area + step;
      }
    }
  }
  return steps;
}
