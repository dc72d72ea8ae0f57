import type { Bounds } from "./bounds.ts";

/** Cells along a side. The map repeats beyond them, which can only make it say yes more often. */
const SIDE = 256;
const LAST = SIDE - 1;
/** Cell numbers beyond this are not exact. */
const FARTHEST_CELL = 1 << 30;
/** In cells: a little over one, against rounding. */
const MARGIN = 1.01;

/** A coarse map of the ground that some boxes cover. It rules a small collider out in one read. */
export class Footprints {
  readonly #marks = new Uint8Array(SIDE * SIDE);
  #cellSize = 1;
  #cellsPerUnit = 1;
  /** The cells that may still be marked. Below 0 the map has given up, and rules nothing out. */
  #budget = 0;

  clear(cellSize: number, budget: number): void {
    this.#marks.fill(0);
    this.#cellSize = cellSize;
    this.#cellsPerUnit = 1 / cellSize;
    this.#budget = budget;
  }

  mark(box: Bounds): void {
    const scale = this.#cellsPerUnit;
    const left = Math.floor(box.left * scale - MARGIN);
    const right = Math.floor(box.right * scale + MARGIN);
    const bottom = Math.floor(box.bottom * scale - MARGIN);
    const top = Math.floor(box.top * scale + MARGIN);
    if (!(box.magnitude * scale < FARTHEST_CELL)) this.#budget = -1;
    else this.#budget -= (right - left + 1) * (top - bottom + 1);
    if (this.#budget < 0) return;
    for (let row = bottom; row <= top; row++) {
      for (let column = left; column <= right; column++) {
        this.#marks[(row & LAST) * SIDE + (column & LAST)] = 1;
      }
    }
  }

  /** Whether a shape that extends no more than `reach` from a point is clear of every box. */
  isClear(x: number, y: number, reach: number): boolean {
    if (this.#budget < 0 || reach > this.#cellSize) return false;
    const column = Math.floor(x * this.#cellsPerUnit) & LAST;
    const row = Math.floor(y * this.#cellsPerUnit) & LAST;
    return this.#marks[row * SIDE + column] === 0;
  }
}
