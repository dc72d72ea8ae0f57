import type { Columns } from "tickloom";
import { MOST_SLOPE_POINTS, type Slope } from "tickloom/components/slopes";

/** Of a shape's box: how far rounding may put a corner outside a side that it should be on. */
const DENT = 1e-4;
const RAMP_X = [0, 1, 1];
const RAMP_Y = [0, 0, 1];

/** The corners of one `Slope`, anticlockwise, in a box from -1 to 1. */
export class Corners {
  readonly x = new Float64Array(MOST_SLOPE_POINTS);
  readonly y = new Float64Array(MOST_SLOPE_POINTS);
  count = 0;

  constructor(private readonly slopes: Columns<typeof Slope.fields>) {}

  /** Gives what is wrong with the points, if anything is. */
  read(id: number): string | undefined {
    const { slopes, x, y } = this;
    const given = slopes.x.length(id);
    if (given !== slopes.y.length(id)) {
      return `its Slope has ${given} numbers in "x" but ${slopes.y.length(id)} in "y". Give each point one of both.`;
    }
    const count = given || RAMP_X.length;
    this.count = count;
    for (let index = 0; index < count; index++) {
      x[index] = given ? slopes.x.get(id, index) : RAMP_X[index];
      y[index] = given ? slopes.y.get(id, index) : RAMP_Y[index];
      if (Number.isFinite(x[index] + y[index])) continue;
      return `point ${index} of its Slope is at ${x[index]}, ${y[index]}. Each point needs finite numbers.`;
    }
    if (!this.#stretch(x, slopes.flipX[id]) || !this.#stretch(y, slopes.flipY[id])) {
      return "the points of its Slope have no width or no height. For a level or upright line, use a plain Collider.";
    }
    if (this.#isClockwise()) this.#reverse();
    return this.#isConvex()
      ? undefined
      : "its Slope has a dent, or crosses itself. Split it into convex shapes, each an entity.";
  }

  #stretch(values: Float64Array, flip: number): boolean {
    let least = Infinity;
    let most = -Infinity;
    for (let index = 0; index < this.count; index++) {
      least = Math.min(least, values[index]);
      most = Math.max(most, values[index]);
    }
    for (let index = 0; index < this.count; index++) {
      values[index] = ((2 * (values[index] - least)) / (most - least) - 1) * (flip ? -1 : 1);
    }
    return most > least;
  }

  #isClockwise(): boolean {
    const { x, y, count } = this;
    let area = 0;
    for (let to = 0, from = count - 1; to < count; from = to++) {
      area += x[from] * y[to] - x[to] * y[from];
    }
    return area < 0;
  }

  #reverse(): void {
    const { x, y } = this;
    for (let low = 0, high = this.count - 1; low < high; low++, high--) {
      const heldX = x[low];
      const heldY = y[low];
      x[low] = x[high];
      y[low] = y[high];
      x[high] = heldX;
      y[high] = heldY;
    }
  }

  /** Every corner is on or to the left of every side. */
  #isConvex(): boolean {
    const { x, y, count } = this;
    for (let to = 0, from = count - 1; count > 3 && to < count; from = to++) {
      const alongX = x[to] - x[from];
      const alongY = y[to] - y[from];
      for (let other = 0; other < count; other++) {
        if (alongX * (y[other] - y[from]) - alongY * (x[other] - x[from]) < -DENT) return false;
      }
    }
    return true;
  }
}
