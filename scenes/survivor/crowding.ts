import { defineCache, type IdList, type World } from "tickloom";
import { Position } from "tickloom/components/motion";
import type { Point } from "./hero.ts";

/** Widths of a cell, in units. */
const NARROWEST = 15;
const WIDEST = 21;
/** Cells along a side of the grid, which is wider than the horde ever spreads. */
export const SIDE = 288;

/**
 * How many foes stand in each cell of a grid around the hero. Foes keep apart by these counts,
 * which costs far less than a contact for each pair of neighbours.
 */
class Crowding {
  readonly counts = new Uint16Array(SIDE * SIDE);
  /** By entity id. No cell is on the grid's edge, so each has four neighbours. */
  readonly cells: Uint32Array;

  constructor(private readonly world: World) {
    this.cells = new Uint32Array(world.idLimit);
  }

  count(ids: IdList, middle: Point): void {
    const { world, counts, cells } = this;
    const { x, y } = world.columns(Position);
    // The grid differs in every tick, or the crowd would settle into its rows and columns.
    const width = world.random.between(NARROWEST, WIDEST);
    const cellsPerUnit = 1 / width;
    const left = middle.x - width * (SIDE / 2 + world.random.float());
    const bottom = middle.y - width * (SIDE / 2 + world.random.float());
    counts.fill(0);
    for (const id of ids) {
      const cell =
        lineAt((y[id] - bottom) * cellsPerUnit) * SIDE + lineAt((x[id] - left) * cellsPerUnit);
      cells[id] = cell;
      counts[cell]++;
    }
  }
}

const lineAt = (cells: number): number => Math.max(1, Math.min(SIDE - 2, cells | 0));

export const crowding = defineCache("crowding", (world) => new Crowding(world));
