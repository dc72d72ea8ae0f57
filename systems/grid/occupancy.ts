import type { Component, World } from "tickloom";
import { Cell } from "tickloom/components/grid";
import { isInside, type Size } from "./cells.ts";

/** The index of a cell that is not on the map. */
export const NO_CELL = -1;

/**
 * Which holders of `component` are in each cell, as linked lists, so that a move costs the same in
 * any crowd. The order within a list depends on history: a reader must sort it, or not care.
 */
export class Occupancy {
  /** By cell, the id that its list starts with, or 0. */
  readonly first: Int32Array;
  /** By id. */
  readonly next: Int32Array;
  readonly cellOf: Int32Array;
  readonly #previous: Int32Array;
  readonly #column: Int16Array;
  readonly #row: Int16Array;
  #listed = 0;

  constructor(
    private readonly world: World,
    private readonly size: Size,
    private readonly component: Component,
    private readonly onChange?: (cell: number) => void,
  ) {
    this.first = new Int32Array(size.width * size.height);
    this.next = new Int32Array(world.idLimit);
    this.cellOf = new Int32Array(world.idLimit).fill(NO_CELL);
    this.#previous = new Int32Array(world.idLimit);
    ({ column: this.#column, row: this.#row } = world.columns(Cell));
  }

  readAll(): void {
    const { cellOf } = this;
    const { width, height } = this.size;
    const columns = this.#column;
    const rows = this.#row;
    const ids = this.world.query(Cell, this.component);
    let onMap = 0;
    for (let index = 0; index < ids.length; index++) {
      const id = ids[index];
      const column = columns[id];
      const row = rows[id];
      const inside = column >= 0 && column < width && row >= 0 && row < height;
      const cell = inside ? row * width + column : NO_CELL;
      if (inside) onMap++;
      if (cell !== cellOf[id]) this.#move(id, cell);
    }
    // Any that are listed beyond these have gone, and lie in the gaps between the ids.
    for (let id = 1, index = 0; this.#listed > onMap; id++) {
      if (index < ids.length && ids[index] === id) index++;
      else if (cellOf[id] !== NO_CELL) this.#move(id, NO_CELL);
    }
  }

  readOne(id: number): void {
    const { world, size } = this;
    const column = this.#column[id];
    const row = this.#row[id];
    const isListed = world.has(id, this.component) && world.has(id, Cell) && world.active(id);
    const cell = isListed && isInside(size, column, row) ? row * size.width + column : NO_CELL;
    if (cell !== this.cellOf[id]) this.#move(id, cell);
  }

  #move(id: number, to: number): void {
    const { first, next, cellOf } = this;
    const previous = this.#previous;
    const from = cellOf[id];
    if (from !== NO_CELL) {
      if (previous[id] === 0) first[from] = next[id];
      else next[previous[id]] = next[id];
      previous[next[id]] = previous[id];
      this.#listed--;
      this.onChange?.(from);
    }
    cellOf[id] = to;
    if (to !== NO_CELL) {
      previous[id] = 0;
      next[id] = first[to];
      previous[first[to]] = id;
      first[to] = id;
      this.#listed++;
      this.onChange?.(to);
    }
  }
}
