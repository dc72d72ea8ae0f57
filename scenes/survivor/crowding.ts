import { defineCache, type IdList, type World } from "tickloom";
import { Position } from "tickloom/components/motion";
import type { Point } from "./hero.ts";

/** Widths of a cell, in units. */
const NARROWEST = 15;
const WIDEST = 21;
/** Cells along a side of the grid, which is wider than the horde ever spreads. */
export const SIDE = 288;

/** Where the grid lies. */
interface Grid {
  readonly left: number;
  readonly bottom: number;
  readonly cellsPerUnit: number;
}

const tally = defineCache("crowding", () => new Uint16Array(SIDE * SIDE));

/**
 * How many foes stand in each cell of a grid around the hero. Foes keep apart by these counts,
 * which costs far less than a contact for each pair of neighbours.
 */
export function countCrowd(world: World, ids: IdList, middle: Point) {
  const { x, y } = world.columns(Position);
  // The grid differs in every tick, or the crowd would settle into its rows and columns.
  const width = world.random.between(NARROWEST, WIDEST);
  const grid: Grid = {
    left: middle.x - width * (SIDE / 2 + world.random.float()),
    bottom: middle.y - width * (SIDE / 2 + world.random.float()),
    cellsPerUnit: 1 / width,
  };
  const counts = world.cache(tally).fill(0);
  for (let index = 0; index < ids.length; index++) {
    const id = ids[index];
    counts[cellAt(grid, x[id], y[id])]++;
  }
  return { ...grid, counts };
}

/** No cell is on the grid's edge, so each has four neighbours. */
export function cellAt({ left, bottom, cellsPerUnit }: Grid, x: number, y: number): number {
  return lineAt((y - bottom) * cellsPerUnit) * SIDE + lineAt((x - left) * cellsPerUnit);
}

const lineAt = (cells: number): number => Math.max(1, Math.min(SIDE - 2, cells | 0));
