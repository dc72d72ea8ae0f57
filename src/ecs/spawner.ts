import type { Random } from "../math/random.ts";
import { quote, unknownName } from "../text/suggest.ts";
import { type Blueprint, type FillContext, type Filler, fillersOf } from "./blueprint.ts";
import type { Component, ComponentValues } from "./definitions.ts";
import type { Region } from "./ids.ts";
import type { EcsState } from "./state.ts";
import type { Store } from "./store.ts";

/** A component at its defaults, or one with values: `Position({ x: 3 })`. */
export type Part = Component | ComponentValues;

/** A prefab, made ready to be written into one world. */
interface Mould {
  readonly region: Region;
  readonly stores: readonly Store[];
  readonly fillers: readonly Filler[];
}

/** Makes single entities while a world runs. */
export class Spawner {
  readonly #moulds = new Map<string, Mould>();
  readonly #blank: Mould;
  readonly #context: FillContext;

  constructor(
    private readonly state: EcsState,
    private readonly prefabs: ReadonlyMap<string, Blueprint>,
    random: Random,
  ) {
    this.#blank = { region: state.ids.plain, stores: [], fillers: [] };
    this.#context = { random, idOf: (name) => state.named(name) };
  }

  /** The new id, or 0 if there is no room. A prefab's name may come first. */
  spawn(recipe: readonly (string | Part)[]): number {
    const { state } = this;
    const mould = this.#mouldOf(recipe[0]);
    const id = mould.region.lowestFree();
    if (id === 0) return 0;

    // The id is taken only once every value has been accepted, so a refusal leaves nothing behind.
    for (const fill of mould.fillers) fill(id, id + 1, this.#context);
    const stores = [...mould.stores];
    for (let index = mould === this.#blank ? 0 : 1; index < recipe.length; index++) {
      const part = recipe[index] as Part;
      const store = state.store(part.kind === "values" ? part.of : part);
      if (!stores.includes(store)) {
        store.reset(id);
        stores.push(store);
      }
      if (part.kind === "values") store.write(id, part.values);
    }
    state.enliven(id);
    for (const store of stores) state.attach(id, store);
    return id;
  }

  /** Why `spawn` found no room for a recipe that starts with `first`. */
  noRoomFor(first: string | Part | undefined): string {
    const { pool } = this.#mouldOf(first).region;
    const what = typeof first === "string" ? quote(first) : "an entity";
    const [full, key] = pool
      ? [`its pool of ${pool.size}`, "pool"]
      : [`the world's capacity of ${this.state.ids.capacity}`, "capacity"];
    return `Cannot spawn ${what}: ${full} is full. Raise "${key}" in the scene, or use trySpawn.`;
  }

  #mouldOf(first: string | Part | undefined): Mould {
    if (typeof first !== "string") return this.#blank;
    return this.#moulds.get(first) ?? this.#makeMould(first);
  }

  #makeMould(prefab: string): Mould {
    const { state } = this;
    const blueprint = this.prefabs.get(prefab);
    if (!blueprint) {
      throw new Error(`Cannot spawn: ${unknownName("prefab", prefab, this.prefabs.keys())}`);
    }
    const mould = {
      region: state.ids.pools.find(({ pool }) => pool?.prefab === prefab) ?? state.ids.plain,
      stores: [...blueprint.keys()].map((component) => state.store(component)),
      fillers: [...blueprint].flatMap(([part, values]) => fillersOf(state.store(part), values)),
    };
    this.#moulds.set(prefab, mould);
    return mould;
  }
}
