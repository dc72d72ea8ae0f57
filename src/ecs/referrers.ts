import { Or } from "bitecs";
import type { ChangeListener } from "./change-listener.ts";
import type { Column } from "./column.ts";
import { Alive, Disabled, Joining } from "./core-components.ts";
import type { Component } from "./definitions.ts";
import { targetOf } from "./references.ts";
import type { EcsState } from "./state.ts";
import { ValueChanges } from "./value-changes.ts";

/** Stands in for the target of a reference whose entity has died. No entity has this id. */
export const LAPSED = 0;
/** Ends a list. A slot is an index into the column, and those of id 0 are never used. */
const END = 0;

/**
 * Finds the living holders of one `entity` field by their target. Each target has a doubly linked
 * list of the column's slots, so a change costs the same however many refer to one entity.
 */
export class ReferrerIndex {
  readonly #column: Column;
  readonly #changes: ValueChanges;
  /** By target. */
  readonly #first: Int32Array;
  /** By slot. The first of a list has, as its previous, -1 less its target; one in no list, 0. */
  readonly #previous: Int32Array;
  readonly #next: Int32Array;
  #isListening = false;
  readonly #deaths: ChangeListener = {
    note: (target) => {
      while (this.#first[target] !== END) this.#move(this.#first[target], LAPSED);
    },
    reset: () => {
      this.#isListening = false;
    },
  };

  constructor(
    private readonly state: EcsState,
    private readonly component: Component,
    column: Column,
  ) {
    this.#column = column;
    const evenIfInactive = Or(component, Disabled, Joining);
    this.#changes = new ValueChanges(state, [[component, column.key]], [evenIfInactive]);
    this.#first = new Int32Array(state.ids.size);
    this.#previous = new Int32Array(column.data.length);
    this.#next = new Int32Array(column.data.length);
  }

  catchUp(): this {
    this.#changes.catchUp(this.#file);
    if (this.#isListening) return this;
    const { state } = this;
    state.changes.listen(state.store(Alive), this.#deaths);
    this.#isListening = true;
    // A rewind can bring a target back, or take it away, and leave the reference as it was.
    state.store(this.component).members.forEachId((id) => this.#file(id, state.alive.has(id)));
    return this;
  }

  /** Adds the holders as of the last `catchUp`, in no fixed order, once for each reference. */
  collect(target: number, holders: number[]): void {
    const { width } = this.#column;
    for (let slot = this.#first[target]; slot !== END; slot = this.#next[slot]) {
      holders.push(Math.floor(slot / width));
    }
  }

  readonly #file = (id: number, isHolder: boolean): void => {
    const { data, width } = this.#column;
    for (let slot = id * width; slot < (id + 1) * width; slot++) {
      if (isHolder && data[slot] !== 0) this.#move(slot, targetOf(this.state.serials, data[slot]));
      else this.#unlink(slot);
    }
  };

  #move(slot: number, target: number): void {
    this.#unlink(slot);
    const next = this.#first[target];
    if (next !== END) this.#previous[next] = slot;
    this.#next[slot] = next;
    this.#previous[slot] = -1 - target;
    this.#first[target] = slot;
  }

  #unlink(slot: number): void {
    const previous = this.#previous[slot];
    if (previous === 0) return;
    const next = this.#next[slot];
    if (next !== END) this.#previous[next] = previous;
    if (previous > 0) this.#next[previous] = next;
    else this.#first[-1 - previous] = next;
    this.#previous[slot] = 0;
  }
}

/** One world's indexes, each built when it is first asked for. */
export class Referrers {
  readonly #indexes = new Map<Column, ReferrerIndex>();

  constructor(private readonly state: EcsState) {}

  /** Up to date. */
  indexOf(component: Component, field: string): ReferrerIndex {
    const column = this.state.store(component).column(field);
    let index = this.#indexes.get(column);
    if (!index) {
      if (component.kind !== "component" || column.field.shape.kind !== "entity") {
        throw new Error(`${column.label} has no referrers: name a component's entity() field.`);
      }
      index = new ReferrerIndex(this.state, component, column);
      this.#indexes.set(column, index);
    }
    return index.catchUp();
  }

  /** Ascending, and each id once. */
  of(target: number, component: Component, field: string): number[] {
    const index = this.indexOf(component, field);
    const holders: number[] = [];
    if (Number.isInteger(target) && this.state.serials[target] > 0) index.collect(target, holders);
    return holders.sort(ascending).filter((id, at) => at === 0 || id !== holders[at - 1]);
  }
}

export function ascending(a: number, b: number): number {
  return a - b;
}
