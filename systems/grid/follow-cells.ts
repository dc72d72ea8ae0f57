import { defineEach, type Values, type World } from "tickloom";
import { Cell, Glide, Grid } from "tickloom/components/grid";
import { Position } from "tickloom/components/motion";
import { centreIn, centreOfCell, type Lattice, latticeOf, shiftOf } from "./geometry.ts";

type Gliding = Values<typeof Glide.fields>;
type Place = Values<typeof Cell.fields>;

// Orthogonal grids have systems of their own, since even a branch that is never taken slows a crowd.
const isOrthogonal = (world: World) => world.resource(Grid).orientation === "orthogonal";
const isSlanted = (world: World) => !isOrthogonal(world);

/** Keeps each Position at the middle of its entity's cell. */
export const followCells = defineEach({
  name: "followCells",
  components: { cell: Cell, position: Position },
  without: [Glide],
  resources: { grid: Grid },
  when: isOrthogonal,
  run({ cell, position, grid }) {
    position.x = grid.left + (cell.column + 0.5) * grid.cellWidth;
    position.y = grid.top - (cell.row + 0.5) * grid.cellHeight;
  },
});

/** Moves each gliding Position a tick's share of the way there. */
export const glideToCells = defineEach({
  name: "glideToCells",
  components: { cell: Cell, position: Position, glide: Glide },
  resources: { grid: Grid },
  when: isOrthogonal,
  run({ cell, position, glide, grid }) {
    const { column, row } = cell;
    const apart = Math.max(Math.abs(column - glide.toColumn), Math.abs(row - glide.toRow));
    const x = grid.left + (column + 0.5) * grid.cellWidth;
    const y = grid.top - (row + 0.5) * grid.cellHeight;
    glideTo({ x, y }, apart, cell, position, glide);
  },
});

export const followSlantedCells = defineEach({
  name: "followSlantedCells",
  components: { cell: Cell, position: Position },
  without: [Glide],
  resources: { grid: Grid },
  when: isSlanted,
  run({ cell, position, grid }) {
    const { x, y } = centreOfCell(grid, cell);
    position.x = x;
    position.y = y;
  },
});

export const glideToSlantedCells = defineEach({
  name: "glideToSlantedCells",
  components: { cell: Cell, position: Position, glide: Glide },
  resources: { grid: Grid },
  when: isSlanted,
  run({ cell, position, glide, grid }) {
    const lattice = latticeOf(grid);
    const end = centreIn(lattice, cell.column, cell.row);
    glideTo(end, movesApart(lattice, cell, glide), cell, position, glide);
  },
});

/** `apart` is 0 while the cell is the one that it was going to, and 1 for a cell that touches that. */
function glideTo(
  end: { x: number; y: number },
  apart: number,
  cell: Place,
  position: { x: number; y: number },
  glide: Gliding,
): void {
  if (apart > 0) glide.ticksLeft = apart === 1 ? glide.ticks : 0;
  glide.toColumn = cell.column;
  glide.toRow = cell.row;
  const shareLeft = glide.ticksLeft > 1 ? 1 - 1 / glide.ticksLeft : 0;
  position.x = end.x + (position.x - end.x) * shareLeft;
  position.y = end.y + (position.y - end.y) * shareLeft;
  if (glide.ticksLeft > 0) glide.ticksLeft--;
}

function movesApart(
  lattice: Lattice,
  { column, row }: Place,
  { toColumn, toRow }: Gliding,
): number {
  const { rowShift, columnShift, parity } = lattice;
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
