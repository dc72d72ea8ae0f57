import { centreIn, cornersIn, type GridValues, type Lattice, latticeOf } from "../grid/geometry.ts";
import type { GameMap, Point, Size } from "./model.ts";

/** Where a map's cells lie, in its pixels and with y pointing down. */
export class Cells {
  readonly lattice: Lattice;
  /** From the middle of a cell to the point on which the bottom left corner of its tile stands. */
  readonly footing: Point;

  constructor({ cell, projection }: Pick<GameMap, "cell" | "projection">) {
    const { skewX = 0, skewY = 0, rows = 0 } = projection ?? {};
    this.lattice = latticeOf({ ...gridValuesOf(cell, projection), height: rows });
    this.footing = { x: (skewX - cell.width) / 2, y: (cell.height - skewY) / 2 };
  }

  centreOf(column: number, row: number): Point {
    const { x, y } = centreIn(this.lattice, column, row);
    return { x, y: 0 - y };
  }

  /** From the middle of any cell. */
  get corners(): Point[] {
    return cornersIn(this.lattice).map(({ x, y }) => ({ x, y: 0 - y }));
  }
}

/** An empty grid of such cells, at the origin. */
export function gridValuesOf(cell: Size, projection: GameMap["projection"]): GridValues {
  const { rows, ...shape } = projection ?? ORTHOGONAL;
  const size = { width: 0, height: 0, cellWidth: cell.width, cellHeight: cell.height };
  return { ...size, left: 0, top: 0, ...shape };
}

export const ORTHOGONAL = {
  orientation: "orthogonal",
  staggerAxis: "y",
  staggerIndex: "odd",
  sideLength: 0,
  skewX: 0,
  skewY: 0,
  rows: 0,
} as const;
