import type { Bitset } from "./bitset.ts";
import {
  type Blueprint,
  type FillContext,
  type Filler,
  fillerOf,
  forEachElement,
} from "./blueprint.ts";
import { type ChangeListener, tell } from "./change-listener.ts";
import { Constants } from "./constants.ts";
import type { Region } from "./ids.ts";
import type { EcsState } from "./state.ts";
import type { Store } from "./store.ts";

/** One store that a spawn joins. A linked list takes fewer checks to walk than an array. */
interface Membership {
  readonly members: Bitset;
  readonly listeners: readonly ChangeListener[];
  readonly next: Membership | undefined;
}

/** A prefab, made ready to be written into one world. */
export class SpawnTemplate {
  readonly stores: Store[] = [];
  /** Whether any field can differ from one spawn to the next. */
  readonly varies: boolean;
  readonly hasChildren: boolean;
  readonly onSpawned: Blueprint["onSpawned"];
  /** Whether `spawn` can make it: it has no children, pairs or name. */
  readonly isSimple: boolean;
  readonly #memberships: Membership | undefined;
  readonly #constants = new Constants();
  /** Draws, and the strings and names whose numbers can change. */
  readonly #fillers: Filler[] = [];

  constructor(
    readonly region: Region,
    blueprint: Blueprint,
    private readonly context: FillContext,
    private readonly state: EcsState,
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
        else this.#constants.add(column, index, column.encode(value));
      });
    }
    this.#memberships = this.stores.reduceRight<Membership | undefined>(
      (next, { members, listeners }) => ({ members, listeners, next }),
      undefined,
    );
    this.varies = this.#fillers.length > 0;
    const isNamed = this.stores.includes(state.names.store);
    this.isSimple = !this.hasChildren && !this.onSpawned && !isNamed;
  }

  /** The new id, or 0 if there is no room. Its values were checked with the scene, so none is refused. */
  spawn(): number {
    const id = this.region.take();
    if (id === 0) return 0;
    this.fill(id);
    this.state.giveLife(id);
    for (let store = this.#memberships; store !== undefined; store = store.next) {
      store.members.add(id);
      if (store.listeners.length > 0) tell(store.listeners, id);
    }
    return id;
  }

  /** Writes every field. */
  fill(id: number): void {
    this.#constants.write(id);
    if (this.varies === true) this.vary(id);
  }

  /** Writes the fields that can differ from one spawn to the next. */
  vary(id: number): void {
    const fillers = this.#fillers;
    for (let at = 0; at < fillers.length; at++) fillers[at](id, id + 1, this.context);
  }
}
