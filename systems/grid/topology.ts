import type { Coordinates, Size } from "./cells.ts";
import { COLUMN_STEP, ROW_STEP } from "./directions.ts";
import { type GridValues, shiftOf } from "./geometry.ts";

/** On a staggered grid, by direction, a step in half cells. The last two are a hexagon's own. */
const HALF_STEPS = {
  y: { x: [1, 1, -1, -1, 2, -2], y: [-1, 1, 1, -1, 0, 0] },
  x: { x: [1, 1, -1, -1, 0, 0], y: [-1, 1, 1, -1, 2, -2] },
};

/** Which cells of a grid touch, and how many steps apart others are, walls aside. */
export class Topology implements Size {
  readonly width: number;
  readonly height: number;
  /** How many sides a cell has. */
  readonly sides: 4 | 6;
  /** Undefined unless every other row, or column, is shifted. */
  readonly staggerAxis: "x" | "y" | undefined;
  readonly #parity: number;
  readonly #orientation: GridValues["orientation"];

  constructor({ width, height, orientation, staggerAxis, staggerIndex }: GridValues) {
    const isStaggered = orientation === "staggered" || orientation === "hexagonal";
    this.width = width;
    this.height = height;
    this.sides = orientation === "hexagonal" ? 6 : 4;
    this.staggerAxis = isStaggered ? staggerAxis : undefined;
    this.#parity = Number(staggerIndex === "odd");
    this.#orientation = orientation;
  }

  isFor(grid: GridValues): boolean {
    if (grid.width !== this.width || grid.height !== this.height) return false;
    if (grid.orientation !== this.#orientation) return false;
    if (!this.staggerAxis) return true;
    return (
      grid.staggerAxis === this.staggerAxis && Number(grid.staggerIndex === "odd") === this.#parity
    );
  }

  /** 1 for a cell in a shifted row or column, or else 0. */
  shiftAt(column: number, row: number): number {
    if (!this.staggerAxis) return 0;
    return shiftOf(this.staggerAxis === "x" ? column : row, this.#parity);
  }

  /** The cell next door, which may be off the map. */
  step(column: number, row: number, direction: number): Coordinates {
    const axis = this.staggerAxis;
    if (!axis) return { column: column + COLUMN_STEP[direction], row: row + ROW_STEP[direction] };
    const x = this.#xOf(column, row) + HALF_STEPS[axis].x[direction];
    const y = this.#yOf(column, row) + HALF_STEPS[axis].y[direction];
    return axis === "y" ? { column: x >> 1, row: y } : { column: x, row: y >> 1 };
  }

  /** The fewest steps. `saving` is what a diagonal saves over the two steps round it. */
  steps(column: number, row: number, to: Coordinates, saving = 0): number {
    const x = Math.abs(this.#xOf(column, row) - this.#xOf(to.column, to.row));
    const y = Math.abs(this.#yOf(column, row) - this.#yOf(to.column, to.row));
    if (!this.staggerAxis) return x + y - saving * Math.min(x, y);
    if (this.sides === 4) return Math.max(x, y) - (saving * Math.abs(x - y)) / 2;
    return this.staggerAxis === "y" ? Math.max(y, (x + y) / 2) : Math.max(x, (x + y) / 2);
  }

  /** Rises with the straight line between two cells, as it would be if they were regular. */
  gap(column: number, row: number, to: Coordinates): number {
    const x = this.#xOf(column, row) - this.#xOf(to.column, to.row);
    const y = this.#yOf(column, row) - this.#yOf(to.column, to.row);
    if (this.sides === 4) return x * x + y * y;
    return this.staggerAxis === "y" ? x * x + 3 * y * y : 3 * x * x + y * y;
  }

  /** Of the cells that pass `test`, the first in reading order of those the fewest steps away. */
  nearest(
    to: Coordinates,
    test: (column: number, row: number) => boolean,
  ): Coordinates | undefined {
    let nearest: Coordinates | undefined;
    let least = this.width + this.height;
    // No step changes a column or a row by more than one, so the rings further out hold none nearer.
    for (let reach = 0; reach <= least; reach++) {
      const lastRow = Math.min(this.height - 1, to.row + reach);
      const lastColumn = Math.min(this.width - 1, to.column + reach);
      for (let row = Math.max(0, to.row - reach); row <= lastRow; row++) {
        const isEnd = Math.abs(row - to.row) === reach;
        const first = isEnd ? Math.max(0, to.column - reach) : to.column - reach;
        for (let column = first; column <= lastColumn; column += isEnd ? 1 : 2 * reach) {
          if (column < 0 || !test(column, row)) continue;
          const steps = this.steps(column, row, to);
          if (nearest && (steps - least || row - nearest.row || column - nearest.column) > 0)
            continue;
          nearest = { column, row };
          least = steps;
        }
      }
    }
    return nearest;
  }

  /** In cells or, along a staggered row, in half cells. */
  #xOf(column: number, row: number): number {
    return this.staggerAxis === "y" ? 2 * column + this.shiftAt(column, row) : column;
  }

  #yOf(column: number, row: number): number {
    return this.staggerAxis === "x" ? 2 * row + this.shiftAt(column, row) : row;
  }
}
