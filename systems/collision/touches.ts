import { withRoom } from "./buffers.ts";

/** What one tick found touching. A pair may be in it many times, until `sort`. */
export class Touches {
  length = 0;
  /** `a` is the lower id. */
  a = new Int32Array(64);
  b = new Int32Array(64);
  /** When they first touched, from 0 to 1. */
  time = new Float64Array(64);
  /** From `b` towards `a`. */
  normalX = new Float64Array(64);
  normalY = new Float64Array(64);
  /** 1 if they overlapped when the tick began and had parted by its end. */
  parted = new Int32Array(64);
  /** After `sort`: an index for each distinct pair, in order of `a` and then `b`. */
  order = new Int32Array(0);
  #spare = new Int32Array(0);
  #counts = new Int32Array(0);
  #highestId = 0;

  clear(): void {
    this.length = this.#highestId = 0;
  }

  /** The normal points towards `first`. */
  add(first: number, second: number, time: number, normal: Normal, parted: boolean): void {
    const index = this.length++;
    if (index === this.a.length) this.#grow();
    const way = first < second ? 1 : -1;
    this.a[index] = Math.min(first, second);
    this.b[index] = Math.max(first, second);
    this.time[index] = time;
    // Adding 0 turns a negative zero into a plain one.
    this.normalX[index] = way * normal.normalX + 0;
    this.normalY[index] = way * normal.normalY + 0;
    this.parted[index] = parted ? 1 : 0;
    this.#highestId = Math.max(this.#highestId, first, second);
  }

  /** Fills `order` with the earliest touch of each pair, and gives the number of pairs. */
  sort(): number {
    const { a, b, parted, length } = this;
    this.order = withRoom(this.order, length);
    this.#spare = withRoom(this.#spare, length);
    for (let index = 0; index < length; index++) this.order[index] = index;
    if (length < 2) return length;
    const halfBits = Math.ceil((32 - Math.clz32(this.#highestId)) / 2);
    this.#sortByDigit(b, 0, halfBits);
    this.#sortByDigit(b, halfBits, halfBits);
    this.#sortByDigit(a, 0, halfBits);
    this.#sortByDigit(a, halfBits, halfBits);

    const { order } = this;
    let last = 0;
    for (let index = 1; index < length; index++) {
      const kept = order[last];
      const touch = order[index];
      if (a[touch] !== a[kept] || b[touch] !== b[kept]) order[++last] = touch;
      else {
        if (this.#precedes(touch, kept)) order[last] = touch;
        parted[order[last]] = parted[touch] & parted[kept];
      }
    }
    return last + 1;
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

  /** One pass of a radix sort. */
  #sortByDigit(keys: Int32Array, shift: number, bits: number): void {
    const { order, length } = this;
    const sorted = this.#spare;
    const highest = (1 << bits) - 1;
    this.#counts = withRoom(this.#counts, highest + 1);
    const counts = this.#counts.fill(0, 0, highest + 1);
    for (let index = 0; index < length; index++) counts[(keys[index] >>> shift) & highest]++;
    for (let digit = 1; digit <= highest; digit++) counts[digit] += counts[digit - 1];
    for (let index = length - 1; index >= 0; index--) {
      const touch = order[index];
      sorted[--counts[(keys[touch] >>> shift) & highest]] = touch;
    }
    this.#spare = order;
    this.order = sorted;
  }

  #grow(): void {
    const { length } = this;
    this.a = withRoom(this.a, length);
    this.b = withRoom(this.b, length);
    this.time = withRoom(this.time, length);
    this.normalX = withRoom(this.normalX, length);
    this.normalY = withRoom(this.normalY, length);
    this.parted = withRoom(this.parted, length);
  }
}

export interface Normal {
  readonly normalX: number;
  readonly normalY: number;
}
