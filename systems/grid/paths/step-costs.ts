import type { World } from "tickloom";
import { Cell, StepCost } from "tickloom/components/grid";
import { cellName, type Size } from "../cells.ts";
import { NO_CELL, Occupancy } from "../occupancy.ts";

/** What steps cost one kind of mover. */
export interface CostLayer {
  /** Absent while every cell costs 1. */
  readonly byCell: Float32Array | undefined;
  /** The cheapest cell's cost, or 1 if that is less. */
  readonly least: number;
}

export const EVEN: CostLayer = { byCell: undefined, least: 1 };

/** Follows the map's `StepCost`s. */
export class StepCosts {
  /** Rises whenever a step may cost something else than before. */
  version = 0;
  readonly #placed: Occupancy;
  /** By id, the fields as they were last read. */
  readonly #cost: Float32Array;
  readonly #affects: Uint8Array;
  readonly #layers = new Map<number, CostLayer & { readonly version: number }>();

  constructor(
    private readonly world: World,
    private readonly size: Size,
  ) {
    this.#placed = new Occupancy(world, size, StepCost, () => this.version++);
    this.#cost = new Float32Array(world.idLimit);
    this.#affects = new Uint8Array(world.idLimit);
  }

  readAll(): void {
    this.#placed.readAll();
    const columns = this.world.columns(StepCost);
    const ids = this.world.query(Cell, StepCost);
    for (let index = 0; index < ids.length; index++) this.#note(ids[index], columns);
  }

  readOne(id: number): void {
    this.#placed.readOne(id);
    if (this.#placed.cellOf[id] !== NO_CELL) this.#note(id, this.world.columns(StepCost));
  }

  layerFor(mover: number): CostLayer {
    const kept = this.#layers.get(mover);
    if (kept?.version === this.version) return kept;
    const layer = { ...this.#lay(mover), version: this.version };
    this.#layers.set(mover, layer);
    return layer;
  }

  #note(id: number, { cost, affects }: { cost: Float32Array; affects: Uint8Array }): void {
    if (cost[id] === this.#cost[id] && affects[id] === this.#affects[id]) return;
    this.#cost[id] = cost[id];
    this.#affects[id] = affects[id];
    this.version++;
  }

  #lay(mover: number): CostLayer {
    const { cellOf } = this.#placed;
    const paid = this.world
      .query(Cell, StepCost)
      .filter((id) => cellOf[id] !== NO_CELL && (this.#affects[id] & mover) !== 0);
    if (paid.length === 0) return EVEN;
    const byCell = new Float32Array(this.size.width * this.size.height).fill(1);
    for (const id of paid) byCell[cellOf[id]] = 0;
    for (const id of paid) byCell[cellOf[id]] = Math.max(byCell[cellOf[id]], this.#costOf(id));
    return { byCell, least: paid.reduce((least, id) => Math.min(least, byCell[cellOf[id]]), 1) };
  }

  /** A write to the column is not checked, and a free step would send a search round in circles. */
  #costOf(id: number): number {
    const cost = this.#cost[id];
    if (cost > 0 && cost < Infinity) return cost;
    const where = cellName(this.world.read(id, Cell));
    throw new Error(
      `The StepCost at ${where} is ${cost}. Give it a finite cost above 0, or use a Wall to keep movers out.`,
    );
  }
}
