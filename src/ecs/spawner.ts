import type { Random } from "../math/random.ts";
import { quote, unknownName } from "../text/suggest.ts";
import { forEachRun } from "./bitset.ts";
import type { Blueprint, FillContext } from "./blueprint.ts";
import type { Column } from "./column.ts";
import { Joining } from "./core-components.ts";
import type { Component, ComponentValues } from "./definitions.ts";
import type { FamilyTemplate } from "./family-template.ts";
import { IdBuffer } from "./id-buffer.ts";
import { SpawnTemplate } from "./spawn-template.ts";
import type { EcsState } from "./state.ts";
import type { Store } from "./store.ts";
import type { EcsWorld } from "./world.ts";

/** A component at its defaults, or one with values: `Position({ x: 3 })`. */
export type Part = Component | ComponentValues;

/** A prefab's name may come first. */
type Recipe = readonly (string | Part)[];

/** Makes entities while a world runs. */
export class Spawner {
  readonly #templates = new Map<string, SpawnTemplate>();
  /** By the template of their root. */
  readonly #families = new Map<SpawnTemplate, FamilyTemplate>();
  readonly #blank: SpawnTemplate;
  readonly #context: FillContext;
  readonly #batch = new IdBuffer();
  /** A loop spawns one prefab over and over, and comparing its name beats looking it up. */
  #latestPrefab: string | undefined;
  #latestTemplate: SpawnTemplate;

  constructor(
    private readonly state: EcsState,
    private readonly prefabs: ReadonlyMap<string, Blueprint>,
    random: Random,
    private readonly world: EcsWorld,
  ) {
    this.#context = { random, idOf: (name) => state.named(name) };
    this.#blank = new SpawnTemplate(state.ids.plain, new Map(), this.#context, state);
    this.#latestTemplate = this.#blank;
  }

  /** The new id, or 0 if there is no room. */
  spawn(...recipe: Recipe): number {
    const { state } = this;
    const template = this.#templateOf(recipe[0]);
    if (template.hasChildren) return this.#spawnFamily(template, recipe);
    const id = template.region.lowestFree();
    if (id === 0) return 0;

    // The id is taken only once every value has been accepted, so a refusal leaves nothing behind.
    template.fill(id);
    const hasParts = recipe.length > this.#firstPart(template);
    const stores = hasParts ? this.#writeParts(id, template, recipe) : template.stores;
    state.markAlive(id);
    for (let index = 0; index < stores.length; index++) state.attach(id, stores[index]);
    template.onSpawned?.(this.world, id);
    return id;
  }

  /** `spawn`, with a short way for a prefab by itself. */
  spawnOne(first: string | Part): number {
    const template = this.#latestTemplate;
    if (
      first === this.#latestPrefab &&
      template.isSimple === true &&
      this.state.registry === undefined
    )
      return template.spawn();
    return this.spawn(first);
  }

  /** How many of `wanted` spawns there is room for. */
  roomFor(wanted: number, first: string | Part | undefined): number {
    const template = this.#templateOf(first);
    const { region } = template;
    return this.#families.get(template)?.roomFor(wanted, region) ?? region.countFree(wanted);
  }

  /** The same as `count` spawns, for which there is room, but a column at a time. */
  spawnMany(count: number, recipe: Recipe): Uint32Array {
    const { state } = this;
    const template = this.#templateOf(recipe[0]);
    if (template.hasChildren || template.onSpawned) {
      return Uint32Array.from({ length: count }, () => this.spawn(...recipe));
    }
    template.region.listFree(this.#batch.resize(count, state.turn));
    const ids = this.#batch.lend(state.turn);
    if (count === 0) return ids;

    const [first] = ids;
    template.fill(first);
    const stores = this.#writeParts(first, template, recipe);
    for (const { columns } of stores) for (const column of columns) column.spread(first, ids);
    if (template.varies) {
      for (let index = 1; index < count; index++) template.vary(ids[index]);
      for (const column of this.#overridden(recipe)) column.spread(first, ids);
    }
    forEachRun(ids, (start, end) => {
      state.markRangeAlive(start, end);
      for (const store of stores) state.attachRange(start, end, store);
    });
    return ids;
  }

  /** Why there is no room for `count` of a recipe that starts with `first`. */
  noRoomFor(first: string | Part | undefined, count?: number): string {
    const template = this.#templateOf(first);
    const family = this.#families.get(template);
    const wanted = count ?? 1;
    const rootsFit = template.region.countFree(wanted) === wanted;
    const { pool } = family && rootsFit ? family.region : template.region;
    const name = typeof first === "string" ? quote(first) : "an entity";
    const what = family ? `${name} with its children` : name;
    const [place, key] = pool
      ? [`${rootsFit ? "their" : "its"} pool of ${pool.size}`, "pool"]
      : [`the world's capacity of ${this.state.ids.capacity}`, "capacity"];
    const advice = `Raise "${key}" in the scene, or use trySpawn`;
    if (count === undefined) return `Cannot spawn ${what}: ${place} is full. ${advice}.`;
    return `Cannot spawn ${what} ${count} times: ${place} has room for ${this.roomFor(count, first)}. ${advice}Many.`;
  }

  /** A prefab with all its descendants, or nothing. Gives the root's id, or 0. */
  #spawnFamily(root: SpawnTemplate, recipe: Recipe): number {
    const family = this.#families.get(root) as FamilyTemplate;
    if (family.roomFor(1, root.region) === 0) return 0;
    // A trial on the free id, so that a refused value leaves nothing behind.
    this.#writeParts(root.region.lowestFree(), root, recipe);
    return family.spawn(root, (id) => this.#writeParts(id, root, recipe), recipe.includes(Joining));
  }

  /** Writes what a recipe adds to its prefab, and gives the stores of both. */
  #writeParts(id: number, template: SpawnTemplate, recipe: Recipe): Store[] {
    let { stores } = template;
    for (let index = this.#firstPart(template); index < recipe.length; index++) {
      const part = recipe[index] as Part;
      const store = this.state.store(part.kind === "values" ? part.of : part);
      if (!stores.includes(store)) {
        store.reset(id);
        if (stores === template.stores) stores = stores.slice();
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

  #firstPart(template: SpawnTemplate): number {
    return template === this.#blank ? 0 : 1;
  }

  #templateOf(first: string | Part | undefined): SpawnTemplate {
    if (typeof first !== "string") return this.#blank;
    if (first !== this.#latestPrefab) {
      this.#latestTemplate = this.#templates.get(first) ?? this.#addTemplate(first);
      this.#latestPrefab = first;
    }
    return this.#latestTemplate;
  }

  #addTemplate(prefab: string): SpawnTemplate {
    const { state } = this;
    const { ids } = state;
    const blueprint = this.prefabs.get(prefab);
    if (!blueprint) {
      throw new Error(`Cannot spawn: ${unknownName("prefab", prefab, this.prefabs.keys())}`);
    }
    const region = ids.pools.find(({ pool }) => pool?.prefab === prefab) ?? ids.plain;
    const family = blueprint.family?.templateFor(this.world, this.#context);
    const template = new SpawnTemplate(region, blueprint, family?.context ?? this.#context, state);
    if (family) this.#families.set(template, family);
    this.#templates.set(prefab, template);
    return template;
  }
}
