import type { World } from "tickloom";
import { type IdBuffer, withRoom } from "./buffers.ts";
import {
  A,
  B,
  DETAILS,
  HAS_PARTED,
  HEADER_BYTES,
  NORMAL_XS,
  NORMAL_YS,
  RECORDS,
  RUN_ID_BITS,
  RUN_ROOM,
  RUN_TOUCHES,
  SORT_BYTES,
  TIMES,
  TOUCH,
  TOUCH_BYTES,
  TOUCHES,
} from "./kernel/layout.ts";
import { LinkedKernel } from "./linked-kernel.ts";
import { sortByKey } from "./sort-by-key.ts";

/** Up to this many need no counting before they are moved into place. */
const FEW = 16;
/** Moving each touch more places than this, on average, takes longer than a radix sort. */
const MOST_MOVES = 8;
/** From this many on, the kernel sorts them sooner. */
const MANY = 2048;

/** What one tick found touching. A pair may be in it many times, until `sort`. */
export class Touches {
  length = 0;
  /** These three are by `details`. When they first touched, from 0 to 1. */
  time = new Float64Array(16);
  /** From `b` towards `a`. */
  normalX = new Float64Array(16);
  normalY = new Float64Array(16);
  #touches = new Int32Array(16 * TOUCH);
  #spare = new Int32Array(0);
  #counts = new Int32Array(0);
  #timesByIndex = new Float64Array(0);
  /** Has every bit that an id has. */
  #idBits = 0;

  clear(): void {
    this.length = this.#idBits = 0;
  }

  /** The normal points towards `first`. */
  add(first: number, second: number, time: number, normal: Normal, parted: boolean): void {
    const index = this.length++;
    if (index === this.time.length) this.#grow();
    const touches = this.#touches;
    const way = first < second ? 1 : -1;
    touches[index * TOUCH + A] = Math.min(first, second);
    touches[index * TOUCH + B] = Math.max(first, second);
    touches[index * TOUCH + HAS_PARTED] = parted ? 1 : 0;
    touches[index * TOUCH + DETAILS] = index;
    this.time[index] = time;
    // Adding 0 turns a negative zero into a plain one.
    this.normalX[index] = way * normal.normalX + 0;
    this.normalY[index] = way * normal.normalY + 0;
    this.#idBits |= first | second;
  }

  /** Adds the touches of the kernel's run at an address in its memory. */
  addRun(memory: Int32Array, run: number): void {
    const count = memory[(run >> 2) + RUN_TOUCHES];
    if (count === 0) return;
    const { buffer } = memory;
    const arrays = run + HEADER_BYTES;
    const room = memory[(run >> 2) + RUN_ROOM];
    const first = this.length;
    this.length += count;
    this.#grow();
    this.time.set(new Float64Array(buffer, arrays + TIMES * room, count), first);
    this.normalX.set(new Float64Array(buffer, arrays + NORMAL_XS * room, count), first);
    this.normalY.set(new Float64Array(buffer, arrays + NORMAL_YS * room, count), first);
    const touches = this.#touches;
    touches.set(new Int32Array(buffer, arrays + TOUCHES * room, count * TOUCH), first * TOUCH);
    for (let index = first; index < first + count; index++)
      touches[index * TOUCH + DETAILS] = index;
    this.#idBits |= memory[(run >> 2) + RUN_ID_BITS];
  }

  /** The lower id. */
  a(index: number): number {
    return this.#touches[index * TOUCH + A];
  }

  b(index: number): number {
    return this.#touches[index * TOUCH + B];
  }

  /** Whether they overlapped when the tick began and had parted by its end. */
  hasParted(index: number): boolean {
    return this.#touches[index * TOUCH + HAS_PARTED] === 1;
  }

  /** Where its time and normal are, which is its index until `sort`. */
  details(index: number): number {
    return this.#touches[index * TOUCH + DETAILS];
  }

  /** Leaves the earliest touch of each pair, in order of `a` and then `b`. */
  sort(world: World): void {
    if (this.length < 2) return;
    const bits = 32 - Math.clz32(this.#idBits);
    if (this.length < MANY || !this.#sortInKernel(world, bits)) this.#sortHere(bits);
    this.#dropRepeats();
  }

  /** Gives false, with nothing done, if there is no WebAssembly or no room. */
  #sortInKernel(world: World, bits: number): boolean {
    const { length } = this;
    const kernel = world.cache(LinkedKernel);
    const buffer = kernel?.reserve(RECORDS + length * (2 * TOUCH_BYTES + 4) + SORT_BYTES);
    if (!kernel || !buffer) return false;
    new Int32Array(buffer, RECORDS).set(this.#touches.subarray(0, length * TOUCH));
    const sorted = kernel.exports.sortTouches(length, bits);
    this.#touches.set(new Int32Array(buffer, sorted, length * TOUCH));
    return true;
  }

  #sortHere(bits: number): void {
    const { length } = this;
    this.#spare = withRoom(this.#spare, this.time.length * TOUCH);
    // One pass leaves each touch near its place, unless a few entities are in most of them.
    const leading = Math.min(bits, 33 - Math.clz32(length));
    if (length > FEW) this.#sortByDigit(A, bits - leading, leading);
    if (!this.#insertionSort()) {
      const half = Math.ceil(bits / 2);
      this.#sortByDigit(B, 0, half);
      this.#sortByDigit(B, half, half);
      this.#sortByDigit(A, 0, half);
      this.#sortByDigit(A, half, half);
    }
  }

  /** Puts indices of touches in order of time, and keeps the order of ties. */
  sortByTime(indices: IdBuffer): void {
    this.#timesByIndex = withRoom(this.#timesByIndex, this.length);
    for (let at = 0; at < indices.length; at++) {
      const index = indices.ids[at];
      this.#timesByIndex[index] = this.time[this.details(index)];
    }
    sortByKey(indices, this.#timesByIndex);
  }

  #dropRepeats(): void {
    const { length } = this;
    const touches = this.#touches;
    let last = 0;
    for (let index = 1; index < length; index++) {
      // The second ids nearly always differ, so the processor predicts this.
      if (this.b(index) !== this.b(last) || this.a(index) !== this.a(last)) {
        if (++last < index) copy(touches, index, touches, last);
        continue;
      }
      touches[last * TOUCH + HAS_PARTED] &= touches[index * TOUCH + HAS_PARTED];
      if (this.#precedes(this.details(index), this.details(last))) {
        touches[last * TOUCH + DETAILS] = this.details(index);
      }
    }
    this.length = last + 1;
  }

  /** Goes by values alone, since the order of finding depends on the grid. */
  #precedes(first: number, second: number): boolean {
    const { time, normalX, normalY } = this;
    const lead =
      time[second] - time[first] ||
      Math.abs(normalY[first]) - Math.abs(normalY[second]) ||
      normalY[first] - normalY[second] ||
      normalX[first] - normalX[second];
    return lead > 0;
  }

  /** Gives false if it gave up. */
  #insertionSort(): boolean {
    const touches = this.#touches;
    const held = this.#spare;
    let movesLeft = MOST_MOVES * this.length;
    for (let index = 1; index < this.length && movesLeft >= 0; index++) {
      const a = touches[index * TOUCH + A];
      const b = touches[index * TOUCH + B];
      if (!comesAfter(touches, index - 1, a, b)) continue;
      copy(touches, index, held, 0);
      let at = index;
      do copy(touches, at - 1, touches, at);
      while (--at > 0 && comesAfter(touches, at - 1, a, b));
      copy(held, 0, touches, at);
      movesLeft -= index - at;
    }
    return movesLeft >= 0;
  }

  /** One pass of a radix sort. */
  #sortByDigit(key: number, shift: number, bits: number): void {
    const { length } = this;
    const touches = this.#touches;
    const sorted = this.#spare;
    const highest = (1 << bits) - 1;
    this.#counts = withRoom(this.#counts, highest + 1);
    const counts = this.#counts.fill(0, 0, highest + 1);
    for (let index = 0; index < length; index++) {
      counts[(touches[index * TOUCH + key] >> shift) & highest]++;
    }
    for (let digit = 0, sum = 0; digit <= highest; digit++) {
      sum += counts[digit];
      counts[digit] = sum;
    }
    for (let index = length - 1; index >= 0; index--) {
      copy(touches, index, sorted, --counts[(touches[index * TOUCH + key] >> shift) & highest]);
    }
    this.#spare = touches;
    this.#touches = sorted;
  }

  #grow(): void {
    const { length } = this;
    this.time = withRoom(this.time, length);
    this.normalX = withRoom(this.normalX, length);
    this.normalY = withRoom(this.normalY, length);
    this.#touches = withRoom(this.#touches, this.time.length * TOUCH);
  }
}

/** It has no branch, since the processor could not predict one. */
function comesAfter(touches: Int32Array, index: number, a: number, b: number): boolean {
  return touches[index * TOUCH + A] + Number(touches[index * TOUCH + B] > b) > a;
}

function copy(source: Int32Array, from: number, target: Int32Array, to: number): void {
  target[to * TOUCH + A] = source[from * TOUCH + A];
  target[to * TOUCH + B] = source[from * TOUCH + B];
  target[to * TOUCH + HAS_PARTED] = source[from * TOUCH + HAS_PARTED];
  target[to * TOUCH + DETAILS] = source[from * TOUCH + DETAILS];
}

export interface Normal {
  readonly normalX: number;
  readonly normalY: number;
}
