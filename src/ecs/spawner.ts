import type { Random } from "../math/random.ts";
import { quote, unknownName } from "../text/suggest.ts";
import { forEachRun } from "./bitset.ts";
import type { Blueprint, FillContext } from "./blueprint.ts";
import type { Column } from "./column.ts";
import type { Component, ComponentValues } from "./definitions.ts";
import { IdBuffer } from "./id-buffer.ts";
import type { Region } from "./ids.ts";
import { Mould } from "./mould.ts";
import type { EcsState } from "./state.ts";
import type { Store } from "./store.ts";

/** A component at its defaults, or one with values: `Position({ x: 3 })`. */
export type Part = Component | ComponentValues;

/** A prefab's name may come first. */
type Recipe = readonly (string | Part)[];

/** Makes entities while a world runs. */
export class Spawner {
  readonly #moulds = new Map<string, Mould>();
  readonly #blank: Mould;
  readonly #context: FillContext;
  readonly #batch = new IdBuffer();
  /** A loop spawns one prefab over and over, and comparing its name beats looking it up. */
  #latestPrefab: string | undefined;
  #latestMould: Mould;

  constructor(
    private readonly state: EcsState,
    private readonly prefabs: ReadonlyMap<string, Blueprint>,
    random: Random,
  ) {
    this.#context = { random, idOf: (name) => state.named(name) };
    this.#blank = this.#makeMould(state.ids.plain, new Map());
    this.#latestMould = this.#blank;
  }

  /** The new id, or 0 if there is no room. */
  spawn(recipe: Recipe): number {
    const { state } = this;
    const mould = this.#mouldOf(recipe[0]);
    const id = mould.region.lowestFree();
    if (id === 0) return 0;

    // The id is taken only once every value has been accepted, so a refusal leaves nothing behind.
    mould.fill(id);
    const hasParts = recipe.length > this.#firstPart(mould);
    const stores = hasParts ? this.#writeParts(id, mould, recipe) : mould.stores;
    state.markAlive(id);
    for (let index = 0; index < stores.length; index++) state.attach(id, stores[index]);
    return id;
  }

  /** How many of `wanted` spawns there is room for. */
  roomFor(wanted: number, first: string | Part | undefined): number {
    return this.#mouldOf(first).region.countFree(wanted);
  }

  /** The same as `count` spawns, for which there is room, but a column at a time. */
  spawnMany(count: number, recipe: Recipe): Uint32Array {
    const { state } = this;
    const mould = this.#mouldOf(recipe[0]);
    mould.region.listFree(this.#batch.resize(count, state.turn));
    const ids = this.#batch.lend(state.turn);
    if (count === 0) return ids;

    const [first] = ids;
    mould.fill(first);
    const stores = this.#writeParts(first, mould, recipe);
    for (const { columns } of stores) for (const column of columns) column.spread(first, ids);
    if (mould.varies) {
      for (let index = 1; index < count; index++) mould.vary(ids[index]);
      for (const column of this.#overridden(recipe)) column.spread(first, ids);
    }
    forEachRun(ids, (start, end) => {
      state.markRangeAlive(start, end);
      for (const store of stores) state.attachRange(start, end, store);
    });
    if (state.trackers.length > 0) {
      for (const { definition } of stores) for (const id of ids) state.noteChange(id, definition);
    }
    return ids;
  }

  /** Why there is no room for `count` of a recipe that starts with `first`. */
  noRoomFor(first: string | Part | undefined, count?: number): string {
    const { pool } = this.#mouldOf(first).region;
    const what = typeof first === "string" ? quote(first) : "an entity";
    const [place, key] = pool
      ? [`its pool of ${pool.size}`, "pool"]
      : [`the world's capacity of ${this.state.ids.capacity}`, "capacity"];
    const advice = `Raise "${key}" in the scene, or use trySpawn`;
    if (count === undefined) return `Cannot spawn ${what}: ${place} is full. ${advice}.`;
    return `Cannot spawn ${what} ${count} times: ${place} has room for ${this.roomFor(count, first)}. ${advice}Many.`;
  }

  /** Writes what a recipe adds to its prefab, and gives the stores of both. */
  #writeParts(id: number, mould: Mould, recipe: Recipe): Store[] {
    const stores = mould.stores.slice();
    for (let index = this.#firstPart(mould); index < recipe.length; index++) {
      const part = recipe[index] as Part;
      const store = this.state.store(part.kind === "values" ? part.of : part);
      if (!stores.includes(store)) {
        store.reset(id);
        stores.push(store);
      }
      if (part.kind === "values") store.write(id, part.values);
    }
    return stores;
  }

  #overridden(recipe: Recipe): Column[] {
    return recipe.flatMap((part) => {
      if (typeof part === "string" || part.kind !== "values") return [];
      const values = part.values as Record<string, unknown>;
      return this.state.store(part.of).columns.filter(({ key }) => values[key] !== undefined);
    });
  }

  #firstPart(mould: Mould): number {
    return mould === this.#blank ? 0 : 1;
  }

  #mouldOf(first: string | Part | undefined): Mould {
    if (typeof first !== "string") return this.#blank;
    if (first !== this.#latestPrefab) {
      this.#latestMould = this.#moulds.get(first) ?? this.#addMould(first);
      this.#latestPrefab = first;
    }
    return this.#latestMould;
  }

  #addMould(prefab: string): Mould {
    const { ids } = this.state;
    const blueprint = this.prefabs.get(prefab);
    if (!blueprint) {
      throw new Error(`Cannot spawn: ${unknownName("prefab", prefab, this.prefabs.keys())}`);
    }
    const region = ids.pools.find(({ pool }) => pool?.prefab === prefab) ?? ids.plain;
    const mould = this.#makeMould(region, blueprint);
    this.#moulds.set(prefab, mould);
    return mould;
  }

  #makeMould(region: Region, blueprint: Blueprint): Mould {
    return new Mould(region, blueprint, this.#context, (part) => this.state.store(part));
  }
}
