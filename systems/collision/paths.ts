import type { Columns } from "tickloom";
import type { Collider } from "tickloom/components/collision";
import type { Bounds } from "./bounds.ts";
import { withRoom } from "./buffers.ts";
import type { Pairing } from "./pairing.ts";
import { ROUNDING, type Shapes } from "./shapes.ts";

/** A path starts with these numbers about its collider. */
const ID = 0;
const OWNER = 1;
const LAYERS = 2;
const MASK = 3;
const IS_TRIGGER = 4;
const HALF_WIDTH = 5;
const HALF_HEIGHT = 6;
const RADIUS = 7;
const POINTS = 8;
/** Each of its points is these three. */
const TIME = 0;
const X = 1;
const Y = 2;
const NEXT = 3;
/** In place of a path that has yet to be written out. */
const STRAIGHT = -1;

/**
 * The way that each collider's centre went in this tick: straight legs, from time 0 to time 1.
 * A path is known by its offset, and holds all that testing a pair needs. Neighbours' ids are far
 * apart, so reading that from the columns would miss the processor's cache for each field.
 */
export class Paths {
  #numbers = new Float64Array(256);
  #length = 0;
  /** By id. */
  readonly #pathOf: Int32Array;
  /** The Position that each path starts from. */
  readonly fromX: Float32Array;
  readonly fromY: Float32Array;
  readonly #x: Float32Array;
  readonly #y: Float32Array;

  constructor(
    private readonly shapes: Shapes,
    private readonly colliders: Columns<typeof Collider.fields>,
  ) {
    this.#x = shapes.columns.x;
    this.#y = shapes.columns.y;
    this.#pathOf = new Int32Array(colliders.layers.length);
    this.fromX = new Float32Array(colliders.layers.length);
    this.fromY = new Float32Array(colliders.layers.length);
  }

  clear(): void {
    this.#length = 0;
  }

  /** Starts a path where the collider is now. */
  begin(id: number): void {
    this.beginStraight(id);
    this.#writeStart(id);
  }

  /** Starts a path of one leg, which needs no `end`. It is written out only if it is asked for. */
  beginStraight(id: number): void {
    this.#pathOf[id] = STRAIGHT;
    this.fromX[id] = this.#x[id];
    this.fromY[id] = this.#y[id];
  }

  /** `beginStraight` for every id from `first` up to `end`, before any of them has moved. */
  beginAllStraight(first: number, end: number): void {
    this.#pathOf.fill(STRAIGHT, first, end);
    this.fromX.set(this.#x.subarray(first, end), first);
    this.fromY.set(this.#y.subarray(first, end), first);
  }

  #writeStart(id: number): void {
    this.#pathOf[id] = this.#open(id);
    this.bend(0, this.startX(id), this.startY(id));
  }

  /** A second path for a collider, which runs beside that of `leader` and ends at a given point. */
  alongside(id: number, leader: number, endX: number, endY: number): number {
    const leading = this.of(leader);
    const path = this.#open(id);
    const byX = endX - this.shapes.x(leader);
    const byY = endY - this.shapes.y(leader);
    const last = this.#lastPoint(leading);
    for (let point = leading + POINTS; point <= last; point += NEXT) {
      const numbers = this.#numbers;
      this.bend(numbers[point + TIME], numbers[point + X] + byX, numbers[point + Y] + byY);
    }
    return path;
  }

  #open(id: number): number {
    const { shapes, colliders } = this;
    const path = this.#take(POINTS);
    const numbers = this.#numbers;
    numbers[path + ID] = id;
    numbers[path + OWNER] = colliders.partOf.get(id) || id;
    numbers[path + LAYERS] = colliders.layers[id] | 0;
    numbers[path + MASK] = colliders.mask[id] | 0;
    numbers[path + IS_TRIGGER] = colliders.trigger[id];
    numbers[path + HALF_WIDTH] = shapes.halfWidth(id);
    numbers[path + HALF_HEIGHT] = shapes.halfHeight(id);
    numbers[path + RADIUS] = shapes.radius(id);
    return path;
  }

  /** Adds a point, at a time below 1, to the path that was begun last. */
  bend(time: number, x: number, y: number): void {
    const point = this.#take(NEXT);
    this.#numbers[point + TIME] = time;
    this.#numbers[point + X] = x;
    this.#numbers[point + Y] = y;
  }

  /** Begins a collider's path again, with its points before `time`, and puts it back to then. */
  rewind(id: number, time: number): void {
    const { x, y, offsetX, offsetY } = this.shapes.columns;
    const old = this.#pathOf[id];
    let leg = old + POINTS;
    while (this.#numbers[leg + NEXT + TIME] < time) leg += NEXT;
    x[id] = (time === 0 ? this.#numbers[leg + X] : this.#at(leg, time, X)) - offsetX[id];
    y[id] = (time === 0 ? this.#numbers[leg + Y] : this.#at(leg, time, Y)) - offsetY[id];
    this.#pathOf[id] = this.#take(leg + NEXT - old);
    this.#numbers.copyWithin(this.#pathOf[id], old, leg + NEXT);
  }

  /** Ends that path where the collider is now. */
  end(id: number): void {
    this.bend(1, this.shapes.x(id), this.shapes.y(id));
  }

  stay(id: number): number {
    this.begin(id);
    this.end(id);
    return this.#pathOf[id];
  }

  /** Not to be called between another path's `begin` and `end`. */
  of(id: number): number {
    if (this.#pathOf[id] === STRAIGHT) {
      this.#writeStart(id);
      this.end(id);
    }
    return this.#pathOf[id];
  }

  startX(id: number): number {
    return this.fromX[id] + this.colliders.offsetX[id];
  }

  startY(id: number): number {
    return this.fromY[id] + this.colliders.offsetY[id];
  }

  /** From the start of a collider's path to where it is now. */
  moveX(id: number): number {
    return this.shapes.x(id) - this.startX(id);
  }

  moveY(id: number): number {
    return this.shapes.y(id) - this.startY(id);
  }

  moveAlong(id: number, wayX: number, wayY: number): number {
    return this.moveX(id) * wayX + this.moveY(id) * wayY;
  }

  /** The length of a collider's path. */
  distance(id: number): number {
    const path = this.of(id);
    const numbers = this.#numbers;
    let distance = 0;
    for (let leg = path + POINTS; numbers[leg + TIME] < 1; leg += NEXT) {
      const x = numbers[leg + NEXT + X] - numbers[leg + X];
      const y = numbers[leg + NEXT + Y] - numbers[leg + Y];
      distance += Math.sqrt(x * x + y * y);
    }
    return distance;
  }

  /** How far rounding can put the shape's edge from where it belongs, at either end of its path. */
  skin(path: number): number {
    const numbers = this.#numbers;
    const start = path + POINTS;
    const end = this.#lastPoint(path);
    const x = Math.max(Math.abs(numbers[start + X]), Math.abs(numbers[end + X]));
    const y = Math.max(Math.abs(numbers[start + Y]), Math.abs(numbers[end + Y]));
    const size = numbers[path + HALF_WIDTH] + numbers[path + HALF_HEIGHT] + numbers[path + RADIUS];
    return (x + y + size) * ROUNDING;
  }

  id(path: number): number {
    return this.#numbers[path + ID] | 0;
  }

  owner(path: number): number {
    return this.#numbers[path + OWNER] | 0;
  }

  isTrigger(path: number): boolean {
    return this.#numbers[path + IS_TRIGGER] === 1;
  }

  meet(first: number, second: number): boolean {
    const numbers = this.#numbers;
    return (
      (numbers[first + LAYERS] & numbers[second + MASK]) !== 0 &&
      (numbers[second + LAYERS] & numbers[first + MASK]) !== 0 &&
      numbers[first + OWNER] !== numbers[second + OWNER]
    );
  }

  /** Sets `bounds` to all that a shape covers on its way. */
  bound(path: number, bounds: Bounds): void {
    const numbers = this.#numbers;
    let point = path + POINTS;
    let left = numbers[point + X];
    let bottom = numbers[point + Y];
    let right = left;
    let top = bottom;
    do {
      point += NEXT;
      const x = numbers[point + X];
      const y = numbers[point + Y];
      left = Math.min(left, x);
      right = Math.max(right, x);
      bottom = Math.min(bottom, y);
      top = Math.max(top, y);
    } while (numbers[point + TIME] < 1);
    const reachX = numbers[path + HALF_WIDTH] + numbers[path + RADIUS];
    const reachY = numbers[path + HALF_HEIGHT] + numbers[path + RADIUS];
    bounds.left = left - reachX;
    bounds.right = right + reachX;
    bounds.bottom = bottom - reachY;
    bounds.top = top + reachY;
  }

  /** Sets up `pairing` for two shapes at the starts of their paths. */
  pairAtStart(first: number, second: number, pairing: Pairing): Pairing {
    return this.#pair(first, first + POINTS, second, second + POINTS, pairing);
  }

  pairAtEnd(first: number, second: number, pairing: Pairing): Pairing {
    return this.#pair(first, this.#lastPoint(first), second, this.#lastPoint(second), pairing);
  }

  #pair(first: number, pointA: number, second: number, pointB: number, pairing: Pairing): Pairing {
    const numbers = this.#numbers;
    pairing.x = numbers[pointA + X] - numbers[pointB + X];
    pairing.y = numbers[pointA + Y] - numbers[pointB + Y];
    pairing.halfWidth = numbers[first + HALF_WIDTH] + numbers[second + HALF_WIDTH];
    pairing.halfHeight = numbers[first + HALF_HEIGHT] + numbers[second + HALF_HEIGHT];
    pairing.radius = numbers[first + RADIUS] + numbers[second + RADIUS];
    return pairing;
  }

  /**
   * When two shapes first overlap, or Infinity. `pairing` has their sizes, and gets the normal. If
   * it was shrunk, `whole` has their true sizes, and the time is when those met on the same leg.
   */
  firstOverlap(first: number, second: number, pairing: Pairing, whole?: Pairing): number {
    const numbers = this.#numbers;
    let legA = first + POINTS;
    let legB = second + POINTS;
    pairing.x = numbers[legA + X] - numbers[legB + X];
    pairing.y = numbers[legA + Y] - numbers[legB + Y];
    if (pairing.distance() < 0) {
      pairing.findNormal();
      return 0;
    }
    for (let time = 0; time < 1; ) {
      const endA = numbers[legA + NEXT + TIME];
      const endB = numbers[legB + NEXT + TIME];
      const end = Math.min(endA, endB);
      const x = this.#at(legA, end, X) - this.#at(legB, end, X);
      const y = this.#at(legA, end, Y) - this.#at(legB, end, Y);
      let share = pairing.entry(x - pairing.x, y - pairing.y);
      if (share < 1 && whole) {
        whole.x = pairing.x;
        whole.y = pairing.y;
        share = Math.min(share, whole.entry(x - whole.x, y - whole.y));
      }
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
    const numbers = this.#numbers;
    const to = numbers[leg + NEXT + axis];
    const end = numbers[leg + NEXT + TIME];
    if (time === end) return to;
    const from = numbers[leg + axis];
    const start = numbers[leg + TIME];
    return from + ((to - from) * (time - start)) / (end - start);
  }

  #lastPoint(path: number): number {
    let point = path + POINTS + NEXT;
    while (this.#numbers[point + TIME] < 1) point += NEXT;
    return point;
  }

  #take(count: number): number {
    const offset = this.#length;
    this.#length += count;
    if (this.#length > this.#numbers.length) this.#numbers = withRoom(this.#numbers, this.#length);
    return offset;
  }
}
