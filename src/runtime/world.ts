import { Disabled, Joining } from "../ecs/core-components.ts";
import type { Fields, Values } from "../ecs/fields.ts";
import type { PartialRoom } from "../ecs/ids.ts";
import { notInScene } from "../ecs/state.ts";
import { EcsWorld, type Recipe } from "../ecs/world.ts";
import type { Threads, WorkerPool } from "../kernels/threads.ts";
import type { Pairs } from "../relations/pairs.ts";
import type { Relation } from "../relations/relation.ts";
import type { SceneSource } from "../scene/data.ts";
import type { Scene } from "../scene/scene.ts";
import type { Cache } from "./definitions/cache.ts";
import { type Command, obey, toSend } from "./definitions/commands.ts";
import type { EventType } from "./definitions/events.ts";
import { Destroying, Disabling, Enabling } from "./definitions/requests.ts";
import { type BorrowedEvent, EventQueue } from "./event-queue.ts";
import { Input } from "./input/input.ts";
import { InputMap } from "./input/input-map.ts";
import { frozenJson, type Json } from "./json.ts";
import { Items, type List } from "./state/list.ts";
import type { StatePart } from "./state/state-part.ts";
import { Storage } from "./state/storage.ts";
import { Timers } from "./state/timers.ts";

/** Compiled systems and kernels run as WebAssembly (`"simd"`) or JavaScript: the same bits. */
export type Backend = "simd" | "scalar";

export interface WorldOptions {
  /** Replaces the seed of every scene. */
  readonly seed?: number;
  readonly backend?: Backend;
  /** Runs compiled systems and kernels on several threads, with the same bits as on one. */
  readonly threads?: Threads;
  /** @internal For scenes that set no capacity. */
  readonly room?: PartialRoom;
}

/** Everything that can affect a later tick. Systems receive it; each scene load makes a new one. */
export class World extends EcsWorld {
  /** The scene that this world was loaded from. Play does not change it. */
  readonly scene: Scene;
  /** Seconds in a tick. */
  readonly deltaTime: number;
  /** The scene's actions and axes, as they stand in this tick. */
  readonly input: Input;
  /** The values that outlive scenes. */
  readonly storage = new Storage(() => this.demandWritable());
  /** What is amiss but does not stop the game, such as systems slowed by a lack of WebAssembly. */
  readonly warnings = new Set<string>();
  /** @internal */
  readonly backend: Backend;
  /** @internal Present if kernels run on several threads. */
  readonly workerPool: WorkerPool | undefined;
  /** @internal */
  readonly timers: Timers;
  /** @internal Emitted in this tick, in order. */
  events = new EventQueue();
  /** @internal */
  readonly caches = new Map<Cache, unknown>();
  /** @internal */
  readonly lists = new Map<List, Items>();
  /** @internal The option that replaces the seed of every scene, if it was given. */
  givenSeed: number | undefined;
  /** @internal */
  clock = 0;
  /** @internal */
  waiting = false;
  /** @internal Set by `stop`. */
  ending: { readonly outcome: Json } | undefined;
  /** @internal Set by `loadScene`, and acted on before the tick counts as over. */
  nextScene: SceneSource | undefined;
  /** @internal */
  isDisposed = false;

  /** @internal An empty world: filling it is up to a load or a restore. */
  constructor(scene: Scene, { seed, backend = "simd", threads, room }: WorldOptions) {
    if (threads !== undefined && typeof threads.crew !== "function") {
      throw new Error('The option "threads" takes nodeThreads(count) or browserThreads(count).');
    }
    const workerPool =
      threads && threads.count > 1 && backend === "simd" ? threads.crew() : undefined;
    const needs = backend === "simd" ? scene.catalogue.memoryNeeds : [];
    const partial = room && scene.data.capacity === undefined ? room : undefined;
    const atStart = scene.population.entities.reduce((sum, { count }) => sum + count, 0);
    const layout = {
      ...scene.layout,
      wasm: { needs, shared: workerPool !== undefined },
      room: partial,
      expected: Math.max(atStart, partial?.ids ?? 0),
    };
    super(layout, scene.prefabs, seed ?? scene.seed);
    this.givenSeed = seed;
    this.workerPool = workerPool;
    this.scene = scene;
    this.deltaTime = 1 / scene.tickRate;
    this.backend = backend;
    this.input = new Input(this.table(InputMap), scene.players);
    this.timers = new Timers(this.state.serials);
    for (const list of scene.catalogue.lists.values()) {
      this.lists.set(list, new Items(list, this.state.serials, () => this.demandWritable()));
    }
  }

  /** The number of the tick that is running or, between ticks, of the last. The first is 1. */
  get tick(): number {
    return this.clock;
  }

  /** The whole number of ticks nearest to a time. */
  ticksIn(seconds: number): number {
    return Math.round(seconds * this.scene.tickRate);
  }

  /** Watchers get the event once the running system has returned. */
  emit<F extends Fields>(type: EventType<F>, values?: Partial<Values<F>>): void {
    this.#demandKnown(type);
    this.events.push({ type, tick: this.clock, values: { ...type.defaults, ...values } });
  }

  /**
   * Like `emit`, but leaves no garbage. It gives the event's values at their defaults, in an object
   * that the engine reuses. Fill them in at once, and do not keep it.
   */
  emitBorrowed<F extends Fields>(type: EventType<F>): Values<F> {
    const event = this.borrowEvent(type);
    this.events.push(event);
    return event.values as Values<F>;
  }

  /** @internal An event that is not emitted until it is pushed onto `events`. */
  borrowEvent(type: EventType): BorrowedEvent {
    this.#demandKnown(type);
    return this.events.borrow(type, this.clock);
  }

  /**
   * Runs a command at once, under the same rule as one that a player sends. If it is refused, this
   * emits `CommandRefused` and gives the reason. Give a `player` to send it in their name.
   */
  send<F extends Fields>(
    command: Command<F>,
    values: Partial<Values<F>> = {},
    player = 0,
  ): string | undefined {
    this.demandWritable();
    return obey(this, toSend(this, command as Command, values), player);
  }

  /** Emits the event at the start of the tick that is `ticks` ahead. Gives a handle, never 0. */
  after<F extends Fields>(ticks: number, type: EventType<F>, values?: Partial<Values<F>>): number {
    this.#demandKnown(type);
    if (!Number.isSafeInteger(ticks) || ticks < 1) {
      throw new Error(`A timer takes a whole number of ticks from 1 up, not ${ticks}.`);
    }
    return this.timers.set(this.clock + ticks, type, values ?? {});
  }

  /** Does nothing if the timer has fired or been cancelled. */
  cancel(timer: number): void {
    this.demandWritable();
    this.timers.cancel(timer);
  }

  /** This world's items of a list from `defineList`. */
  list<F extends Fields>(list: List<F>): Items<F> {
    const items = this.lists.get(list);
    if (!items) throw new Error(notInScene("list", list.name));
    return items as Items<F>;
  }

  /** A relation's pairs: who is linked to whom. */
  pairs<F extends Fields>(relation: Relation<F>): Pairs<F> {
    if (this.scene.catalogue.relations.get(relation.name) === relation) {
      return relation.part.stateIn(this) as Pairs<F>;
    }
    throw new Error(notInScene("relation", relation.name));
  }

  /** The object that a plugin keeps its state in. Change it only in a tick. */
  part<State>(part: StatePart<State>): State {
    if (this.scene.catalogue.stateParts.includes(part)) return part.stateIn(this);
    throw new Error(notInScene("statePart", part.name));
  }

  /** This world's value of a cache, which is made now if there is none. */
  cache<Value>(cache: Cache<Value>): Value {
    if (!this.caches.has(cache)) this.caches.set(cache, cache.create(this));
    return this.caches.get(cache) as Value;
  }

  /** Like `spawn`, but the entity joins queries at the start of the next tick. */
  create(...recipe: Recipe): number {
    return this.spawn(...([...recipe, Joining] as Recipe));
  }

  /** Despawns the entity at the end of this tick. */
  destroy(id: number): void {
    this.demandWritable();
    if (this.alive(id)) this.add(id, Destroying);
  }

  /** Takes effect at the start of the next tick. */
  enable(id: number): void {
    this.remove(id, Disabling);
    if (this.alive(id) && this.has(id, Disabled)) this.add(id, Enabling);
  }

  /** Takes effect at the end of this tick. */
  disable(id: number): void {
    this.remove(id, Enabling);
    if (this.alive(id) && !this.has(id, Disabled)) this.add(id, Disabling);
  }

  /** At the end of this tick; the last call wins. A path is relative to this scene's file. */
  loadScene(scene: SceneSource): void {
    this.demandWritable();
    this.nextScene = scene;
  }

  /** Ends the run at the end of this tick, even if a scene load was asked for. The first call wins. */
  stop(outcome: Json = null): void {
    this.demandWritable();
    this.ending ??= { outcome: frozenJson(outcome, "An outcome") };
  }

  /** After this tick, none passes until a command is sent or a bound control changes. */
  waitForInput(): void {
    this.demandWritable();
    this.waiting = true;
  }

  /** @internal Runs `work`, in which any change to the world fails with `reason`. */
  readOnly<Result>(reason: string, work: () => Result): Result {
    const before = this.readOnlyBecause;
    this.readOnlyBecause = reason;
    try {
      return work();
    } finally {
      this.readOnlyBecause = before;
    }
  }

  /** @internal Nothing will use this world again. */
  dispose(): void {
    this.isDisposed = true;
    this.workerPool?.dismiss();
    this.state.memory.slabs.dispose();
    for (const part of this.scene.catalogue.stateParts) part.dispose(this);
  }

  #demandKnown(type: EventType): void {
    this.demandWritable();
    if (this.scene.catalogue.events.get(type.name) !== type) {
      throw new Error(notInScene("event", type.name));
    }
  }
}
