import { type Bitset, countBits, lowestBit } from "./bitset.ts";
import { tell } from "./change-listener.ts";
import { ChangeTracker } from "./change-tracker.ts";
import type { Lookups } from "./column.ts";
import { Alive, Name } from "./core-components.ts";
import type { Component, Stored } from "./definitions.ts";
import { Ids, type PartialRoom, type PoolPlan } from "./ids.ts";
import { ColumnMemory, type WasmPlan } from "./memory.ts";
import { NameIndex } from "./names.ts";
import { Nesting } from "./nesting.ts";
import { Queries } from "./queries.ts";
import { SERIAL_LIMIT } from "./references.ts";
import { Referrers } from "./referrers.ts";
import { Registry } from "./registry.ts";
import { Slabs } from "./slabs.ts";
import { Store } from "./store.ts";
import { Strings } from "./strings.ts";
import { syncRegistry } from "./sync-registry.ts";
import type { Rows, Table } from "./table.ts";
import { untouchedPagesFor } from "./untouched-pages.ts";

/** What is fixed for the life of a world. */
export interface WorldLayout {
  readonly capacity: number;
  readonly pools: readonly PoolPlan[];
  /** Every component and resource that the world may hold. */
  readonly definitions: ReadonlySet<Stored>;
  readonly tables: ReadonlyMap<Table, Rows>;
  readonly wasm?: WasmPlan;
  readonly room?: PartialRoom;
  /** About how many entities it will hold. */
  readonly expected?: number;
}

/** A world's entities and their data. It checks nothing that `EcsWorld` has checked at the door. */
export class EcsState implements Lookups {
  readonly ids: Ids;
  readonly memory: ColumnMemory;
  /** bitecs's copy of the unpooled entities. Absent until one of its functions is given the world. */
  registry: Registry | undefined;
  readonly changes: ChangeTracker;
  readonly referrers: Referrers = new Referrers(this);
  readonly queries: Queries;
  readonly strings = new Strings();
  readonly names: NameIndex;
  declare readonly alive: Bitset;
  /** Tells an entity from earlier owners of its id; 0 for the dead. */
  declare readonly serials: Uint32Array;
  /** The stores made so far, in no order that matters. */
  readonly stores: Store[] = [];
  /** This tick's dead as a bitset's words. Their ids and values last until it ends. */
  declare readonly dead: Int32Array;
  /** Those of `dead` that are not zero. */
  readonly wordsWithDead: number[] = [];
  /** Despawns in this tick. */
  despawned = 0;
  lastSerial = 0;
  /** Rises between systems, when no loop can be holding a query's list. */
  turn = 0;
  readonly #bySlot: (Store | undefined)[] = [];
  readonly #aliveStore: Store;
  readonly #leaving: Store[] = [];
  /** Whether a behaviour or bitecs may need to hear of a despawn. */
  #hasListeners = false;
  readonly #nesting = new Nesting();

  constructor(readonly layout: WorldLayout) {
    this.ids = new Ids(layout.capacity, layout.pools, layout.room);
    const { size } = this.ids;
    const pages = untouchedPagesFor(layout.definitions, layout.expected ?? size, size);
    this.memory = new ColumnMemory(size, layout.wasm, new Slabs(pages));
    this.changes = new ChangeTracker(this.memory.wasm);
    this.queries = new Queries(this);
    const alive = this.store(Alive);
    this.#aliveStore = alive;
    this.alive = alive.members;
    this.dead = this.memory.slabs.array<Int32Array>(Int32Array, this.alive.words.length);
    this.serials = alive.column("serial").data as Uint32Array;
    this.names = new NameIndex(this.store(Name), this.alive);
  }

  store(definition: Stored): Store {
    return this.#bySlot[definition.slot] ?? this.#makeStore(definition);
  }

  /** Unlike `store`, this accepts a definition that the world does not know. */
  has(id: number, component: Component): boolean {
    return this.#bySlot[component.slot]?.members.has(id) ?? false;
  }

  /** Makes `world` a bitecs world, which is kept in step from now on. */
  openRegistry(world: object): void {
    this.registry = new Registry(world);
    this.#hasListeners = true;
    syncRegistry(this, this.registry);
  }

  rowsOf(table: Table): Rows {
    const rows = this.layout.tables.get(table);
    if (rows) return rows;
    throw new Error(notInScene("table", table.name));
  }

  /** Has `listener` called before an entity loses `component`, in the order of these calls. */
  onLeave(component: Component, listener: (id: number) => void): void {
    const store = this.store(component);
    store.onLeave = listener;
    this.#leaving.push(store);
    this.#hasListeners = true;
  }

  /** Brings a free id to life, with no components yet. */
  markAlive(id: number): void {
    this.ids.taken.add(id);
    this.giveLife(id);
    this.#registryOf(id)?.add(id);
  }

  /** `markAlive`, for an id that is taken already and that bitecs need not hear of. */
  giveLife(id: number): void {
    const serial = serialAfter(this.lastSerial);
    this.alive.add(id);
    this.serials[id] = serial;
    this.lastSerial = serial;
  }

  /** The range lies within one region. */
  markRangeAlive(start: number, end: number): void {
    const { serials } = this;
    this.ids.taken.addRange(start, end);
    this.alive.addRange(start, end);
    let serial = this.lastSerial;
    for (let id = start; id < end; id++) {
      serial = serialAfter(serial);
      serials[id] = serial;
    }
    this.lastSerial = serial;
    const registry = this.#registryOf(start);
    if (registry) for (let id = start; id < end; id++) registry.add(id);
  }

  /** The values are written first, so that bitecs's observers see them. */
  attach(id: number, store: Store): void {
    store.members.add(id);
    if (store === this.names.store) this.names.note(id);
    tell(store.listeners, id);
    this.#registryOf(id)?.attach(id, store.definition);
  }

  attachRange(start: number, end: number, store: Store): void {
    store.members.addRange(start, end);
    if (store === this.names.store) for (let id = start; id < end; id++) this.names.note(id);
    if (store.listeners.length > 0) for (let id = start; id < end; id++) tell(store.listeners, id);
    const registry = this.#registryOf(start);
    if (registry) for (let id = start; id < end; id++) registry.attach(id, store.definition);
  }

  detach(id: number, store: Store): void {
    if (store.onLeave && !this.#tellLeaving(store, id, store)) return;
    // The listener may have despawned the entity.
    if (!this.alive.has(id)) return;
    store.members.delete(id);
    tell(store.listeners, id);
    this.#registryOf(id)?.detach(id, store.definition);
  }

  /** Does nothing if the entity is not alive. */
  despawn(id: number): void {
    const word = id >>> 5;
    const bit = 1 << id;
    if ((this.alive.words[word] & bit) === 0) return;
    if (this.#hasListeners === true && !this.#announceDeath(id)) return;
    this.#bury(word, bit);
    this.serials[id] = 0;
    this.despawned++;
    const { listeners } = this.#aliveStore;
    if (listeners.length > 0) tell(listeners, id);
  }

  /** Despawns the living among `ids`, in order, and a word at a time where nobody is listening. */
  despawnMany(ids: ArrayLike<number>): void {
    const { alive, serials } = this;
    for (let at = 0; at < ids.length; ) {
      const word = ids[at] >>> 5;
      if (!this.#diesUnheard(word)) {
        this.despawn(ids[at]);
        at++;
        continue;
      }
      let bits = 0;
      for (; at < ids.length && ids[at] >>> 5 === word; at++) {
        bits |= 1 << ids[at];
        serials[ids[at]] = 0;
      }
      bits &= alive.words[word];
      if (bits !== 0) this.#bury(word, bits);
      this.despawned += countBits(bits);
      if (this.#aliveStore.listeners.length > 0) this.#noteDeaths(word, bits);
    }
  }

  /** The living entity with this name, or 0. Of several, the lowest id. */
  named(name: string): number {
    return this.names.find(name, this.turn);
  }

  /**
   * Calls the store's listener, or gives false if listeners nest too deep for that. The despawn,
   * or the removal of `removed`, is then made once the running listener has returned.
   */
  #tellLeaving({ onLeave }: Store, id: number, removed?: Store): boolean {
    const nesting = this.#nesting;
    if (!nesting.isFull) {
      if (onLeave) nesting.call(onLeave, id);
      return true;
    }
    nesting.postpone(() => {
      if (!this.alive.has(id)) return;
      if (!removed) this.despawn(id);
      else if (removed.members.has(id)) this.detach(id, removed);
    });
    return false;
  }

  /** Tells listeners and bitecs, and gives whether the entity is still to be buried. */
  #announceDeath(id: number): boolean {
    const leaving = this.#leaving;
    for (let index = 0; index < leaving.length; index++) {
      if (leaving[index].members.has(id) && !this.#tellLeaving(leaving[index], id)) return false;
    }
    if (!this.alive.has(id)) return false;
    this.#registryOf(id)?.remove(id);
    return true;
  }

  #registryOf(id: number): Registry | undefined {
    return this.registry === undefined || this.ids.isPooled(id) ? undefined : this.registry;
  }

  /** `bits` are of living entities. */
  #bury(word: number, bits: number): void {
    const { alive, dead } = this;
    const earlier = dead[word];
    dead[word] = earlier | bits;
    alive.words[word] &= ~bits;
    alive.version++;
    if (earlier === 0) this.wordsWithDead.push(word);
  }

  #diesUnheard(word: number): boolean {
    const leaving = this.#leaving;
    for (let index = 0; index < leaving.length; index++) {
      if (leaving[index].members.words[word] !== 0) return false;
    }
    return this.#registryOf(word * 32) === undefined;
  }

  #noteDeaths(word: number, bits: number): void {
    for (let left = bits; left !== 0; left &= left - 1) {
      tell(this.#aliveStore.listeners, word * 32 + lowestBit(left));
    }
  }

  #makeStore(definition: Stored): Store {
    if (definition?.slot === undefined) throw new Error("Expected a component or a resource.");
    if (!this.layout.definitions.has(definition)) {
      throw new Error(notInScene(definition.kind, definition.name));
    }
    const store = new Store(definition, this.ids.size, this.memory, this);
    while (this.#bySlot.length < definition.slot) this.#bySlot.push(undefined);
    this.#bySlot[definition.slot] = store;
    this.stores.push(store);
    return store;
  }
}

function serialAfter(serial: number): number {
  return serial + 1 < SERIAL_LIMIT ? serial + 1 : 1;
}

export function notInScene(kind: string, name: string): string {
  return `The ${kind} "${name}" is not in this scene. List it in a plugin's "${kind}s", and that plugin in the scene's "plugins".`;
}
