import { defineEach } from "tickloom";
import { Cell, Glide, Grid } from "tickloom/components/grid";
import { Position } from "tickloom/components/motion";

/** Keeps each Position at the middle of its entity's cell. */
export const followCells = defineEach({
  name: "followCells",
  components: { cell: Cell, position: Position },
  without: [Glide],
  resources: { grid: Grid },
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
  run({ cell, position, glide, grid }) {
    const { column, row } = cell;
    const apart = Math.max(Math.abs(column - glide.toColumn), Math.abs(row - glide.toRow));
    if (apart > 0) glide.ticksLeft = apart === 1 ? glide.ticks : 0;
    glide.toColumn = column;
    glide.toRow = row;
    const endX = grid.left + (column + 0.5) * grid.cellWidth;
    const endY = grid.top - (row + 0.5) * grid.cellHeight;
    const shareLeft = glide.ticksLeft > 1 ? 1 - 1 / glide.ticksLeft : 0;
    position.x = endX + (position.x - endX) * shareLeft;
    position.y = endY + (position.y - endY) * shareLeft;
    if (glide.ticksLeft > 0) glide.ticksLeft--;
  },
});
