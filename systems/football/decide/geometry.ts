// A fraction that is passed to a function, or returned, is allocated unless the call is inlined.
// So the deciding code hands over these reused objects, and keeps its ratings in whole points.

export class Point {
  // NaN has the fields stored as fractions from the start.
  x = Number.NaN;
  y = Number.NaN;

  copy(other: Point): this {
    this.x = other.x;
    this.y = other.y;
    return this;
  }
}

/** A direction of length 1, or 0 if there is none, and a length. */
export class Way {
  x = Number.NaN;
  y = Number.NaN;
  length = Number.NaN;

  between(from: Point, to: Point): this {
    const x = to.x - from.x;
    const y = to.y - from.y;
    const length = Math.sqrt(x * x + y * y);
    this.length = length;
    this.x = length > 0 ? x / length : 0;
    this.y = length > 0 ? y / length : 0;
    return this;
  }
}

/** The points in a rating of 1. */
export const FULL_MARKS = 10_000;
