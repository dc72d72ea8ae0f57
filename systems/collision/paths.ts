import type { Bounds } from "./bounds.ts";
import { withRoom } from "./buffers.ts";
import type { Pairing } from "./pairing.ts";

/** A point of a path is three numbers. */
const TIME = 0;
const X = 1;
const Y = 2;
const NEXT = 3;

/** The way that each collider's centre went in this tick: straight legs, from time 0 to time 1. */
export class Paths {
  #points = new Float64Array(64);
  #length = 0;
  readonly #firstOf: Int32Array;

  constructor(idLimit: number) {
    this.#firstOf = new Int32Array(idLimit);
  }

  clear(): void {
    this.#length = 0;
  }

  begin(id: number, x: number, y: number): void {
    this.#firstOf[id] = this.#length;
    this.reach(0, x, y);
  }

  /** Adds a point to the path that was begun last. Its final point is the only one at time 1. */
  reach(time: number, x: number, y: number): void {
    const at = this.#length;
    this.#length += NEXT;
    if (this.#length > this.#points.length) this.#points = withRoom(this.#points, this.#length);
    this.#points[at + TIME] = time;
    this.#points[at + X] = x;
    this.#points[at + Y] = y;
  }

  stay(id: number, x: number, y: number): void {
    this.begin(id, x, y);
    this.reach(1, x, y);
  }

  startX(id: number): number {
    return this.#points[this.#firstOf[id] + X];
  }

  startY(id: number): number {
    return this.#points[this.#firstOf[id] + Y];
  }

  /** Sets `bounds` to all that a shape covers on its way. */
  bound(id: number, reachX: number, reachY: number, bounds: Bounds): void {
    const points = this.#points;
    let at = this.#firstOf[id];
    let left = points[at + X];
    let bottom = points[at + Y];
    let right = left;
    let top = bottom;
    do {
      at += NEXT;
      left = Math.min(left, points[at + X]);
      right = Math.max(right, points[at + X]);
      bottom = Math.min(bottom, points[at + Y]);
      top = Math.max(top, points[at + Y]);
    } while (points[at + TIME] < 1);
    bounds.left = left - reachX;
    bounds.right = right + reachX;
    bounds.bottom = bottom - reachY;
    bounds.top = top + reachY;
  }

  /**
   * The time at which two shapes first overlap, or Infinity. `pairing` has their sizes, and gets
   * the normal.
   */
  firstOverlap(first: number, second: number, pairing: Pairing): number {
    const points = this.#points;
    let legA = this.#firstOf[first];
    let legB = this.#firstOf[second];
    pairing.x = points[legA + X] - points[legB + X];
    pairing.y = points[legA + Y] - points[legB + Y];
    for (let time = 0; time < 1; ) {
      const endA = points[legA + NEXT + TIME];
      const endB = points[legB + NEXT + TIME];
      const end = Math.min(endA, endB);
      const x = this.#at(legA, end, X) - this.#at(legB, end, X);
      const y = this.#at(legA, end, Y) - this.#at(legB, end, Y);
      const share = pairing.entry(x - pairing.x, y - pairing.y);
      if (share < 1) return time + share * (end - time);
      if (endA === end) legA += NEXT;
      if (endB === end) legB += NEXT;
      pairing.x = x;
      pairing.y = y;
      time = end;
    }
    return Infinity;
  }

  #at(leg: number, time: number, axis: number): number {
    const points = this.#points;
    const to = points[leg + NEXT + axis];
    const end = points[leg + NEXT + TIME];
    if (time === end) return to;
    const from = points[leg + axis];
    const start = points[leg + TIME];
    return from + ((to - from) * (time - start)) / (end - start);
  }
}
