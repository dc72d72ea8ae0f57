import { defineEach } from "tickloom";
import { Cell, Glide, Grid } from "tickloom/components/grid";
import { Position } from "tickloom/components/motion";
import { centreIn, centreOfCell, type Lattice, latticeOf, shiftOf } from "./geometry.ts";

/** Keeps each Position at the middle of its entity's cell. */
export const followCells = defineEach({
  name: "followCells",
  components: { cell: Cell, position: Position },
  without: [Glide],
  resources: { grid: Grid },
  run({ cell, position, grid }) {
    const { x, y } = centreOfCell(grid, cell);
    position.x = x;
    position.y = y;
  },
});

/** Moves each gliding Position a tick's share of the way there. */
export const glideToCells = defineEach({
  name: "glideToCells",
  components: { cell: Cell, position: Position, glide: Glide },
  resources: { grid: Grid },
  run({ cell, position, glide, grid }) {
    const { column, row } = cell;
    const lattice = latticeOf(grid);
    const apart = movesBetween(lattice, column, row, glide.toColumn, glide.toRow);
    if (apart > 0) glide.ticksLeft = apart === 1 ? glide.ticks : 0;
    glide.toColumn = column;
    glide.toRow = row;
    const { x: endX, y: endY } = centreIn(lattice, column, row);
    const shareLeft = glide.ticksLeft > 1 ? 1 - 1 / glide.ticksLeft : 0;
    position.x = endX + (position.x - endX) * shareLeft;
    position.y = endY + (position.y - endY) * shareLeft;
    if (glide.ticksLeft > 0) glide.ticksLeft--;
  },
});

/** 1 for cells that share a side or a corner. */
function movesBetween(
  { rowShift, columnShift, parity }: Lattice,
  column: number,
  row: number,
  toColumn: number,
  toRow: number,
): number {
  const columns = toColumn - column;
  const rows = toRow - row;
  if (rowShift > 0) {
    const halves = 2 * columns + shiftOf(toRow, parity) - shiftOf(row, parity);
    return (Math.abs(halves) + Math.abs(rows)) / 2;
  }
  if (columnShift > 0) {
    const halves = 2 * rows + shiftOf(toColumn, parity) - shiftOf(column, parity);
    return (Math.abs(halves) + Math.abs(columns)) / 2;
  }
  return Math.max(Math.abs(columns), Math.abs(rows));
}
