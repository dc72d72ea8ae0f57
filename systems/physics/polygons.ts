import type { Point } from "./query-types.ts";

/** Twice the area of the triangle: above 0 if the way from `a` through `b` to `c` turns left. */
export function turn(a: Point, b: Point, c: Point): number {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/** Leaves out a point that repeats the one before it, and in a closed line the first one too. */
export function distinctPoints(
  x: ArrayLike<number>,
  y: ArrayLike<number>,
  isClosed: boolean,
): Point[] {
  const all = Array.from(x, (_, index) => ({ x: x[index], y: y[index] }));
  const isSame = (a: Point, b: Point | undefined) => a.x === b?.x && a.y === b.y;
  const points = all.filter((point, index) => !isSame(point, all[index - 1]));
  if (isClosed && points.length > 1 && isSame(points[0], points.at(-1))) points.pop();
  return points;
}

/** Above 0 if the points go anticlockwise. */
export function signedArea(points: readonly Point[]): number {
  let sum = 0;
  for (let index = 2; index < points.length; index++) {
    sum += turn(points[0], points[index - 1], points[index]);
  }
  return sum / 2;
}

/** The starts of two sides of a polygon that cross or touch, though they are not neighbours. */
export function crossingIn(points: readonly Point[]): [Point, Point] | undefined {
  const { length } = points;
  for (let first = 0; first < length; first++) {
    const end = first === 0 ? length - 1 : length;
    for (let second = first + 2; second < end; second++) {
      const [a, c] = [points[first], points[second]];
      if (sidesMeet(a, points[first + 1], c, points[(second + 1) % length])) return [a, c];
    }
  }
  return undefined;
}

function sidesMeet(a: Point, b: Point, c: Point, d: Point): boolean {
  return (
    Math.max(a.x, b.x) >= Math.min(c.x, d.x) &&
    Math.max(c.x, d.x) >= Math.min(a.x, b.x) &&
    Math.max(a.y, b.y) >= Math.min(c.y, d.y) &&
    Math.max(c.y, d.y) >= Math.min(a.y, b.y) &&
    turn(a, b, c) * turn(a, b, d) <= 0 &&
    turn(c, d, a) * turn(c, d, b) <= 0
  );
}

/**
 * Cuts an anticlockwise polygon into convex ones, exactly: Rapier's own cutting is approximate.
 * It clips ears, and grows each for as long as it stays convex.
 */
export function convexPieces(polygon: readonly Point[]): Point[][] {
  const pieces: Point[][] = [];
  let left = [...polygon];
  for (let misses = 0; left.length >= 3 && misses < left.length; ) {
    const size = longestEar(left);
    if (size === 0) {
      left.push(left.shift() as Point);
      misses++;
      continue;
    }
    pieces.push(left.slice(0, size));
    left = [...left.slice(size - 1), left[0]];
    misses = 0;
  }
  return pieces;
}

/** How many points from the first make a convex piece with no other point in it, or 0. */
function longestEar(points: readonly Point[]): number {
  const [first, second] = points;
  let size = 0;
  for (let next = 2; next < points.length; next++) {
    const [before, last, added] = [points[next - 2], points[next - 1], points[next]];
    const isConvex =
      turn(before, last, added) >= 0 &&
      turn(last, added, first) >= 0 &&
      turn(added, first, second) >= 0;
    if (!isConvex) break;
    // Points in a line make no piece yet.
    if (size === 0 && turn(first, last, added) === 0) continue;
    if (holdsAny(first, last, added, points, next + 1)) break;
    size = next + 1;
  }
  return size;
}

function holdsAny(a: Point, b: Point, c: Point, points: readonly Point[], from: number): boolean {
  for (let index = from; index < points.length; index++) {
    const point = points[index];
    if (turn(c, a, point) >= 0 && turn(a, b, point) >= 0 && turn(b, c, point) >= 0) return true;
  }
  return false;
}
