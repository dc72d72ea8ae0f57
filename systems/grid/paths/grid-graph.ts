import { NO_CELL } from "../occupancy.ts";
import type { Terrain } from "../terrain.ts";
import type { Graph, Steps } from "./graph.ts";
import type { CostLayer } from "./step-costs.ts";

/** A grid, as one kind of mover finds it. */
export class GridGraph implements Graph {
  readonly isUniform: boolean;
  readonly #sides: number;
  readonly #diagonal: boolean;

  constructor(
    private readonly terrain: Terrain,
    private readonly costs: CostLayer,
    private readonly mover: number,
    diagonal: boolean,
    /** A cell to take for a wall. */
    private readonly closed = NO_CELL,
  ) {
    this.#sides = terrain.size.sides;
    this.#diagonal = diagonal && this.#sides === 4;
    this.isUniform = !this.#diagonal && !costs.byCell;
  }

  isOpen(cell: number): boolean {
    return (
      cell !== NO_CELL && cell !== this.closed && (this.terrain.blocked[cell] & this.mover) === 0
    );
  }

  stepsFrom(cell: number, steps: Steps): void {
    for (let direction = 0; direction < this.#sides; direction++) {
      const next = this.terrain.ahead(cell, direction);
      if (this.isOpen(next)) steps.add(next, this.#costOf(next));
    }
    if (!this.#diagonal) return;
    for (let direction = 0; direction < 4; direction++) {
      const next = this.#across(cell, direction);
      if (next !== NO_CELL) steps.add(next, Math.SQRT2 * this.#costOf(next));
    }
  }

  stepsInto(cell: number, steps: Steps): void {
    const { terrain } = this;
    const cost = this.#costOf(cell);
    for (let direction = 0; direction < this.#sides; direction++) {
      const from = terrain.behind(cell, direction);
      if (from === NO_CELL) continue;
      steps.add(from, cost);
      if (!this.#diagonal) continue;
      const corner = terrain.behind(from, clockwise(direction));
      if (corner !== NO_CELL && this.#across(corner, direction) === cell) {
        steps.add(corner, Math.SQRT2 * cost);
      }
    }
    if (!terrain.mayEndTunnel(cell)) return;
    for (const { from } of terrain.tunnelsInto.get(cell) ?? []) steps.add(from, cost);
  }

  estimator(goal: number): (cell: number) => number {
    const { size } = this.terrain;
    const { width } = size;
    const to = { column: goal % width, row: Math.floor(goal / width) };
    const savedByDiagonal = this.#diagonal ? 2 - Math.SQRT2 : 0;
    const direct = (cell: number) =>
      size.steps(cell % width, Math.floor(cell / width), to, savedByDiagonal);
    let byTunnel = Infinity;
    for (const exit of this.terrain.tunnelsInto.keys())
      byTunnel = Math.min(byTunnel, 1 + direct(exit));
    return (cell) => this.costs.least * Math.min(direct(cell), byTunnel);
  }

  #costOf(cell: number): number {
    return this.costs.byCell ? this.costs.byCell[cell] : 1;
  }

  /** The end of the diagonal after `direction`, if both ways round it can be walked; or `NO_CELL`. */
  #across(cell: number, direction: number): number {
    const turned = clockwise(direction);
    const end = this.#beside(this.#beside(cell, direction), turned);
    return end === this.#beside(this.#beside(cell, turned), direction) ? end : NO_CELL;
  }

  /** The open cell next door, unless a tunnel would lead elsewhere. */
  #beside(cell: number, direction: number): number {
    const next = cell === NO_CELL ? NO_CELL : this.terrain.nextDoor(cell, direction);
    return this.isOpen(next) ? next : NO_CELL;
  }
}

function clockwise(direction: number): number {
  return (direction + 1) & 3;
}
