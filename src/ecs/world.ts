import { Or } from "bitecs";
import { Random } from "../math/random.ts";
import { quote } from "../text/suggest.ts";
import type { IdRange } from "./bitset.ts";
import type { Blueprint } from "./blueprint.ts";
import { tell } from "./change-listener.ts";
import { Changes } from "./changes.ts";
import { Alive, Disabled, isEngineOwn, Joining, Name } from "./core-components.ts";
import type { Component, Resource, Stored } from "./definitions.ts";
import type { Columns, Fields, Values } from "./fields.ts";
import type { QueryTerm } from "./queries.ts";
import { type Part, Spawner } from "./spawner.ts";
import { EcsState, type WorldLayout } from "./state.ts";
import { RESOURCE_ID, type Store } from "./store.ts";
import type { RowOf, Rows, Table } from "./table.ts";
import { type TrackedFields, ValueChanges } from "./value-changes.ts";
import { Views } from "./view.ts";

/** Ids in ascending order. The engine reuses the array once the system that asked has returned. */
export type IdList = Readonly<Uint32Array>;

type Term = QueryTerm;

/** Where every function of bitecs looks for its registry. */
const BITECS_REGISTRY = Symbol.for("bitecs_internal");

/** A prefab's name, parts, or a prefab's name and then parts that override it. */
export type Recipe = [prefab: string, ...overrides: Part[]] | Part[];

/** Entities, components and resources. It is also a bitecs world, for bitecs's reading functions. */
export class EcsWorld {
  /** Seeded random numbers that rewind and replay with the world. Draw them only in a tick. */
  readonly random: Random;
  /** @internal */
  declare readonly state: EcsState;
  /** @internal False between ticks, where a change would not be replayed. */
  writable = false;
  /** @internal Set while code runs that may only look at the world: the error for a change. */
  readOnlyBecause: string | undefined;
  readonly #spawner: Spawner;

  /** @internal */
  constructor(layout: WorldLayout, prefabs: ReadonlyMap<string, Blueprint>, seed: number) {
    this.random = new Random(seed, 0, () => this.demandWritable());
    this.state = new EcsState(layout);
    this.#spawner = new Spawner(this.state, prefabs, this.random, this);
  }

  /** @internal Runs once: bitecs then gives the world a property of its own, which hides this. */
  get [BITECS_REGISTRY](): unknown {
    this.state.openRegistry(this);
    return this[BITECS_REGISTRY];
  }

  /** The most entities that can live at once, pools included. */
  get capacity(): number {
    return this.state.ids.capacity;
  }

  /** Every id is below this, so it is the length for an array of your own indexed by id. */
  get idLimit(): number {
    return this.state.ids.size;
  }

  /** How many entities are alive, disabled ones included. */
  get entityCount(): number {
    return this.state.alive.count();
  }

  /** Bytes allocated for columns and membership, bitecs's registry aside. */
  get byteLength(): number {
    const { memory, stores } = this.state;
    return stores.reduce((sum, { members }) => sum + members.words.byteLength, memory.byteLength);
  }

  /** By id, a number that changes when the id gets a new owner; 0 while it has none. */
  get serials(): Readonly<Uint32Array> {
    return this.state.serials;
  }

  /** A typed array for each field, indexed by id. A resource's values are at index 0. */
  columns<F extends Fields>(definition: Stored<F>): Columns<F> {
    const store = this.state.store(definition);
    if (this.writable) store.isLent = true;
    store.lentInTurn = this.state.turn;
    return store.exposed as Columns<F>;
  }

  /** @internal As `columns`, for code that keeps none and calls `noteWrites`. Readers then need not compare. */
  borrowColumns<F extends Fields>(component: Component<F>): Columns<F> {
    return this.state.store(component).exposed as Columns<F>;
  }

  /** @internal */
  noteWrites(component: Component): void {
    this.state.store(component).writes++;
  }

  /**
   * For IO that keeps a copy: a number that rises whenever the component's holders or values may have
   * changed. Undefined if nobody can tell, as once a system or a kernel has had its columns.
   */
  revisionOf(component: Component): number | undefined {
    return this.state.changes.revisionOf(this.state.store(component));
  }

  /** The enabled entities that match every term. Naming `Disabled` lets the disabled in. */
  query(...terms: QueryTerm[]): IdList;
  // Terms are named one by one because an array of them would be garbage in each call.
  query(a?: Term, b?: Term, c?: Term, d?: Term, e?: Term, f?: Term, ...others: Term[]): IdList {
    const { queries, turn } = this.state;
    // biome-ignore lint/complexity/noArguments: it tells a term left out from an undefined one.
    const count = arguments.length;
    let branch = queries.root;
    if (count > 0) branch = branch.narrow(a as Term);
    if (count > 1) branch = branch.narrow(b as Term);
    if (count > 2) branch = branch.narrow(c as Term);
    if (count > 3) branch = branch.narrow(d as Term);
    if (count > 4) branch = branch.narrow(e as Term);
    if (count > 5) branch = branch.narrow(f as Term);
    for (let index = 0; index < others.length; index++) branch = branch.narrow(others[index]);
    return queries.at(branch).ids(turn);
  }

  /** The ids of `query` as runs of consecutive ids, which a loop over a crowd walks fastest. */
  ranges(...terms: QueryTerm[]): readonly IdRange[] {
    return this.state.queries.find(terms).ranges(this.state.turn);
  }

  /** Every entity with the component, disabled ones included. */
  find(component: Component): IdList {
    return this.query(component, Or(component, Disabled));
  }

  /** The entity with this name, disabled or not, or 0. */
  named(name: string): number {
    return this.state.named(name);
  }

  /** The one enabled entity that matches; an error if there are none or several. */
  only(component: Component, ...terms: QueryTerm[]): number {
    const ids = this.query(component, ...terms);
    if (ids.length === 1) return ids[0];
    throw new Error(`Expected exactly one entity with ${component.name}, but found ${ids.length}.`);
  }

  /** Whether the entity has been made and not despawned. A disabled one is alive. */
  alive(id: number): boolean {
    return this.state.alive.has(id);
  }

  /** Whether queries see the entity: it is alive, enabled, and not waiting to join. */
  active(id: number): boolean {
    return this.alive(id) && !this.has(id, Disabled) && !this.has(id, Joining);
  }

  /** For a cache to make once: follows these components, and whether their holders are active. */
  track(...components: Component[]): Changes {
    const { state } = this;
    const inScene = components.filter((component) => state.layout.definitions.has(component));
    const stores = [...inScene, Alive, Disabled, Joining].map((part) => state.store(part));
    return new Changes(state, new Set(stores));
  }

  /**
   * For a cache to make once: follows these fields, of the enabled entities that have all of their
   * components and match `terms`. Unlike `track`, it finds writes to columns, and rewinds, itself.
   */
  trackValues(fields: readonly TrackedFields[], ...terms: QueryTerm[]): ValueChanges {
    return new ValueChanges(this.state, fields, terms);
  }

  /** The entities whose `entity()` field refers to `target`, disabled or not, in ascending order. */
  referrers<F extends Fields>(
    target: number,
    component: Component<F>,
    field: keyof F & string,
  ): number[] {
    return this.state.referrers.of(target, component, field);
  }

  /** Still true of a despawned entity until the tick ends. */
  has(id: number, component: Component): boolean {
    return this.state.has(id, component);
  }

  /** An entity's components, in order of name. */
  componentsOf(id: number): Component[] {
    return this.state.stores
      .flatMap(({ definition }) => (definition.kind === "component" ? [definition] : []))
      .filter((component) => !isEngineOwn(component) && this.has(id, component))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** An object whose properties read and write the entity's fields: `get(id, Position).x += 1`. */
  get<F extends Fields>(id: number, component: Component<F>): Values<F> {
    return this.#view(this.#storeHolding(id, component), id) as Values<F>;
  }

  /** A plain copy of an entity's component, or of a resource. */
  read<F extends Fields>(id: number, component: Component<F>): Values<F>;
  read<F extends Fields>(resource: Resource<F>): Values<F>;
  read(first: number | Resource, component?: Component): object {
    if (typeof first !== "number") return this.state.store(first).read(RESOURCE_ID);
    return this.#storeHolding(first, component as Component).read(first);
  }

  /** Writes the given fields and leaves the rest. An error if the entity lacks the component. */
  set<F extends Fields>(id: number, component: Component<F>, values: Partial<Values<F>>): void {
    const store = this.#storeHolding(id, component);
    this.#beforeWrite(store, id);
    store.write(id, values);
  }

  /** An object whose properties read and write the resource's fields. */
  resource<F extends Fields>(resource: Resource<F>): Values<F> {
    return this.#view(this.state.store(resource), RESOURCE_ID) as Values<F>;
  }

  /** The rows that the scene gives a table. */
  table<T extends Table>(table: T): Rows<RowOf<T>> {
    return this.state.rowsOf(table) as Rows<RowOf<T>>;
  }

  /** The string behind a code in a `text` column. Codes can change from one tick to the next. */
  textOf(code: number): string {
    return this.state.strings.list[code];
  }

  /** Makes an entity at once, with the lowest free id: in its prefab's pool, if that has one. */
  spawn(...recipe: Recipe): number {
    this.demandWritable();
    const spawner = this.#spawner;
    // An array that is only spread is never made.
    const id = recipe.length === 1 ? spawner.spawnOne(recipe[0]) : spawner.spawn(...recipe);
    if (id === 0) throw new Error(this.#spawner.noRoomFor(recipe[0]));
    return id;
  }

  /** Like `spawn`, but gives 0 when there is no room. */
  trySpawn(...recipe: Recipe): number {
    this.demandWritable();
    return recipe.length === 1 ? this.#spawner.spawnOne(recipe[0]) : this.#spawner.spawn(...recipe);
  }

  /** The same as `count` spawns, but much faster in a pool. Without room for all, it makes none. */
  spawnMany(count: number, ...recipe: Recipe): IdList {
    if (this.#roomFor(count, recipe) === count) return this.#spawner.spawnMany(count, recipe);
    throw new Error(this.#spawner.noRoomFor(recipe[0], count));
  }

  /** Like `spawnMany`, but makes as many as there is room for. */
  trySpawnMany(count: number, ...recipe: Recipe): IdList {
    return this.#spawner.spawnMany(this.#roomFor(count, recipe), recipe);
  }

  /** The entity leaves queries at once; its id and values last until the tick ends. */
  despawn(id: number): void {
    this.demandWritable();
    this.state.despawn(id);
  }

  /** The same as a despawn of each in turn, but much faster in a pool. */
  despawnMany(ids: ArrayLike<number>): void {
    this.demandWritable();
    this.state.despawnMany(ids);
  }

  /** Gives the component at its defaults and `values`. If the entity has it, this is `set`. */
  add<F extends Fields>(id: number, component: Component<F>, values?: Partial<Values<F>>): void {
    const store = this.state.store(component);
    this.demandWritable();
    if (!this.alive(id))
      throw new Error(`Cannot add ${component.name}: entity ${id} is not alive.`);
    this.#beforeWrite(store, id);
    const isNew = !store.members.has(id);
    if (isNew) store.reset(id);
    if (values) store.write(id, values);
    if (isNew) this.state.attach(id, store);
  }

  /** Takes the component away at once. Does nothing if the entity lacks it or is not alive. */
  remove(id: number, component: Component): void {
    this.demandWritable();
    if (this.alive(id) && this.has(id, component)) {
      this.state.detach(id, this.state.store(component));
    }
  }

  /** An entity as messages name it, such as `entity 3 ("ball")`. */
  describe(id: number): string {
    const name = this.has(id, Name) ? ` (${quote(this.read(id, Name).value)})` : "";
    return `entity ${id}${name}`;
  }

  /** @internal */
  demandWritable(): void {
    if (this.writable !== true || this.readOnlyBecause !== undefined) this.#refuseChange();
  }

  #refuseChange(): never {
    throw new Error(
      this.readOnlyBecause ??
        "The world cannot change between ticks, since a replay would miss it. Send a command, or use engine.edit.",
    );
  }

  #roomFor(count: number, recipe: Recipe): number {
    this.demandWritable();
    if (Number.isInteger(count) && count >= 0) return this.#spawner.roomFor(count, recipe[0]);
    throw new Error(`A batch takes a whole number of entities from 0 up, not ${quote(count)}.`);
  }

  #beforeWrite(store: Store, id: number): void {
    this.demandWritable();
    store.notedWrites++;
    tell(store.listeners, id);
    if (store.definition === Name) this.state.names.note(id);
  }

  #storeHolding(id: number, component: Component): Store {
    const store = this.state.store(component);
    if (store.members.has(id)) return store;
    if (this.alive(id)) throw new Error(`${this.describe(id)} has no ${component.name}.`);
    throw new Error(`Cannot use ${component.name}: entity ${id} is not alive.`);
  }

  #view(store: Store, id: number): object {
    return (store.views ?? this.#addViews(store)).of(id);
  }

  #addViews(store: Store): Views {
    store.views = new Views(store, (id) => this.#beforeWrite(store, id));
    return store.views;
  }
}
