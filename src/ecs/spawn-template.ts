import {
  type Blueprint,
  type FillContext,
  type Filler,
  fillerOf,
  forEachElement,
} from "./blueprint.ts";
import type { Column } from "./column.ts";
import type { Region } from "./ids.ts";
import type { EcsState } from "./state.ts";
import type { Store } from "./store.ts";

/** One element of a field whose number is the same at every spawn. */
interface Constant {
  readonly column: Column;
  readonly index: number;
  readonly code: number;
}

/** A prefab, made ready to be written into one world. */
export class SpawnTemplate {
  readonly stores: Store[] = [];
  readonly hasChildren: boolean;
  readonly onSpawned: Blueprint["onSpawned"];
  readonly #constants: Constant[] = [];
  /** Draws, and the strings and names whose numbers can change. */
  readonly #fillers: Filler[] = [];

  constructor(
    readonly region: Region,
    blueprint: Blueprint,
    private readonly context: FillContext,
    state: EcsState,
  ) {
    this.hasChildren = blueprint.family !== undefined;
    this.onSpawned = blueprint.onSpawned;
    for (const [component, values] of blueprint) {
      const store = state.store(component);
      this.stores.push(store);
      forEachElement(store, values, (column, index, value) => {
        const { kind } = column.field.shape;
        const varies = kind === "text" || kind === "entity" || typeof value === "object";
        if (varies) this.#fillers.push(fillerOf(column, index, value));
        else this.#constants.push({ column, index, code: column.encode(value) });
      });
    }
  }

  get varies(): boolean {
    return this.#fillers.length > 0;
  }

  /** Writes every field. */
  fill(id: number): void {
    const constants = this.#constants;
    for (let at = 0; at < constants.length; at++) {
      const { column, index, code } = constants[at];
      column.put(id * column.width + index, code);
    }
    if (this.varies) this.vary(id);
  }

  /** Writes the fields that can differ from one spawn to the next. */
  vary(id: number): void {
    const fillers = this.#fillers;
    for (let at = 0; at < fillers.length; at++) fillers[at](id, id + 1, this.context);
  }
}
