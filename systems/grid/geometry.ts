// Where cells lie in the world. A compiled system can call these functions, so they keep to its language.
import type { Values } from "tickloom";
import type { Grid } from "tickloom/components/grid";
import type { Coordinates } from "./cells.ts";

export type GridValues = Readonly<Values<typeof Grid.fields>>;
type Point = { readonly x: number; readonly y: number };

/** A grid of any orientation as numbers alone. Its lengths go rightward and downward. */
export type Lattice = {
  /** Where the cell 0, 0 would start, if it were a parallelogram with the two steps as its sides. */
  readonly left: number;
  readonly top: number;
  /** The step to the next column, and the step to the next row. */
  readonly columnX: number;
  readonly columnY: number;
  readonly rowX: number;
  readonly rowY: number;
  /** How far every other row lies to the right, or every other column lower. One at least is 0. */
  readonly rowShift: number;
  readonly columnShift: number;
  /** 1 if the odd ones are shifted, and 0 if the even ones are. */
  readonly parity: number;
  /** How far the tips of a staggered cell reach into the rows, or columns, on either side. */
  readonly tip: number;
};

export function latticeOf(grid: GridValues): Lattice {
  const { cellWidth, cellHeight, orientation } = grid;
  const isDiamond = orientation === "isometric";
  const isSlanted = orientation === "oblique";
  const isStaggered = orientation === "staggered" || orientation === "hexagonal";
  const shiftsRows = isStaggered && grid.staggerAxis === "y";
  const shiftsColumns = isStaggered && grid.staggerAxis === "x";
  const side = orientation === "hexagonal" ? grid.sideLength : 0;
  const tipX = shiftsColumns ? (cellWidth - side) / 2 : 0;
  const tipY = shiftsRows ? (cellHeight - side) / 2 : 0;
  return {
    left: grid.left + (isDiamond ? (grid.height * cellWidth) / 2 : tipX / 2),
    top: grid.top - tipY / 2,
    columnX: isDiamond ? cellWidth / 2 : cellWidth - tipX,
    columnY: isDiamond ? cellHeight / 2 : isSlanted ? grid.skewY : 0,
    rowX: isDiamond ? -cellWidth / 2 : isSlanted ? grid.skewX : 0,
    rowY: isDiamond ? cellHeight / 2 : cellHeight - tipY,
    rowShift: shiftsRows ? cellWidth / 2 : 0,
    columnShift: shiftsColumns ? cellHeight / 2 : 0,
    parity: grid.staggerIndex === "odd" ? 1 : 0,
    tip: tipX + tipY,
  };
}

/** The middle of a cell as a Position, even off the map. `grid` is the resource `Grid`. */
export function centreOfCell(grid: GridValues, cell: Coordinates): { x: number; y: number } {
  return centreIn(latticeOf(grid), cell.column, cell.row);
}

/** The cell under a point of the world, even off the map. `grid` is the resource `Grid`. */
export function cellAtPoint(grid: GridValues, point: Point): Coordinates {
  return cellIn(latticeOf(grid), point.x, point.y);
}

export function centreIn(lattice: Lattice, column: number, row: number): { x: number; y: number } {
  const { columnX, columnY, rowX, rowY, parity } = lattice;
  const right = (column + 0.5) * columnX + (row + 0.5) * rowX;
  const down = (column + 0.5) * columnY + (row + 0.5) * rowY;
  return {
    x: lattice.left + (right + shiftOf(row, parity) * lattice.rowShift),
    y: lattice.top - (down + shiftOf(column, parity) * lattice.columnShift),
  };
}

export function cellIn(lattice: Lattice, x: number, y: number): Coordinates {
  const { columnX, columnY, rowX, rowY, parity, tip } = lattice;
  const right = x - lattice.left;
  const down = lattice.top - y;
  if (lattice.rowShift > 0) {
    const row = lineAt(down / rowY, right / columnX, tip / rowY, parity);
    return { column: Math.floor(right / columnX - shiftOf(row, parity) / 2), row };
  }
  if (lattice.columnShift > 0) {
    const column = lineAt(right / columnX, down / rowY, tip / columnX, parity);
    return { column, row: Math.floor(down / rowY - shiftOf(column, parity) / 2) };
  }
  return {
    column: Math.floor((right - (down * rowX) / rowY) / (columnX - (columnY * rowX) / rowY)),
    row: Math.floor((down - (right * columnY) / columnX) / (rowY - (rowX * columnY) / columnX)),
  };
}

/** A cell's corners as offsets from its middle, with y up, clockwise. */
export function cornersIn(lattice: Lattice): { x: number; y: number }[] {
  const { columnX, columnY, rowX, rowY, tip } = lattice;
  const halfRound = (corners: number[][]) =>
    [1, -1].flatMap((sign) => corners.map(([x, y]) => ({ x: 0 + sign * x, y: 0 + sign * y })));
  if (lattice.rowShift > 0) {
    const side = (rowY - tip) / 2;
    const flank = side > 0 ? [side, -side] : [0];
    return halfRound([[0, side + tip], ...flank.map((y) => [columnX / 2, y])]);
  }
  if (lattice.columnShift > 0) {
    const side = (columnX - tip) / 2;
    const flank = side > 0 ? [-side, side] : [0];
    return halfRound([...flank.map((x) => [x, rowY / 2]), [side + tip, 0]]);
  }
  return halfRound([
    [-(columnX + rowX) / 2, (columnY + rowY) / 2],
    [(columnX - rowX) / 2, (rowY - columnY) / 2],
  ]);
}

/** 1 for a row or column that is shifted, or else 0. */
export function shiftOf(line: number, parity: number): number {
  return (line & 1) ^ parity ^ 1;
}

/** The staggered row, or column, of a point. All three lengths are in steps. */
function lineAt(along: number, across: number, tip: number, parity: number): number {
  const fromTip = along + tip / 2;
  const line = Math.floor(fromTip);
  const inLine = across - shiftOf(line, parity) / 2;
  const offCentre = Math.abs(2 * (inLine - Math.floor(inLine)) - 1);
  return fromTip - line < tip * offCentre ? line - 1 : line;
}

export function shapeProblem(grid: GridValues): string | undefined {
  const { orientation, cellWidth, cellHeight, sideLength, skewX, skewY } = grid;
  const room = grid.staggerAxis === "x" ? cellWidth : cellHeight;
  if (orientation === "hexagonal" && sideLength > room)
    return `a hexagon's side of ${sideLength} is longer than its cell's ${room}. Shorten it.`;
  if (orientation === "oblique" && skewX * skewY === cellWidth * cellHeight)
    return `a skew of ${skewX} and ${skewY} flattens the cells to lines. Use less.`;
  return undefined;
}
