import { defineSystem, Not, type World } from "tickloom";
import { Cell, Glide, Grid } from "tickloom/components/grid";
import { Position } from "tickloom/components/motion";

const NOT_GLIDING = Not(Glide);

/** Keeps each Position at the middle of its entity's cell, or on the way there. */
export const followCells = defineSystem({
  name: "followCells",
  run(world) {
    jump(world);
    glide(world);
  },
});

function jump(world: World): void {
  const { left, top, cellWidth, cellHeight } = world.resource(Grid);
  const { column, row } = world.columns(Cell);
  const { x, y } = world.columns(Position);
  const ids = world.query(Cell, Position, NOT_GLIDING);
  for (let index = 0; index < ids.length; index++) {
    const id = ids[index];
    x[id] = left + (column[id] + 0.5) * cellWidth;
    y[id] = top - (row[id] + 0.5) * cellHeight;
  }
}

function glide(world: World): void {
  const ids = world.query(Cell, Position, Glide);
  if (ids.length === 0) return;
  const { left, top, cellWidth, cellHeight } = world.resource(Grid);
  const { column, row } = world.columns(Cell);
  const { ticks, ticksLeft, toColumn, toRow } = world.columns(Glide);
  const { x, y } = world.columns(Position);
  for (let index = 0; index < ids.length; index++) {
    const id = ids[index];
    const apart = Math.max(Math.abs(column[id] - toColumn[id]), Math.abs(row[id] - toRow[id]));
    if (apart > 0) {
      ticksLeft[id] = apart === 1 ? ticks[id] : 0;
      toColumn[id] = column[id];
      toRow[id] = row[id];
    }
    const endX = left + (column[id] + 0.5) * cellWidth;
    const endY = top - (row[id] + 0.5) * cellHeight;
    const shareLeft = ticksLeft[id] > 1 ? 1 - 1 / ticksLeft[id] : 0;
    x[id] = endX + (x[id] - endX) * shareLeft;
    y[id] = endY + (y[id] - endY) * shareLeft;
    if (ticksLeft[id] > 0) ticksLeft[id]--;
  }
}
