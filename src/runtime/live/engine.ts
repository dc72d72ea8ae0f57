import type { Component } from "../../ecs/definitions.ts";
import type { Fields, Values } from "../../ecs/fields.ts";
import type { IdList, Recipe } from "../../ecs/world.ts";
import type { SceneSource } from "../../scene/data.ts";
import type { Scene } from "../../scene/scene.ts";
import { type Command, toSend } from "../definitions/commands.ts";
import type { BorrowedOption, EventType } from "../definitions/events.ts";
import type { EventQueue } from "../event-queue.ts";
import type { Input } from "../input/input.ts";
import { demandPlayer } from "../input/players.ts";
import { sentBy } from "../input/tick-input.ts";
import { frozenJson, type Json, type JsonObject } from "../json.ts";
import { loadWorld } from "../load-world.ts";
import { Simulation } from "../simulation/simulation.ts";
import type { StepListener } from "../simulation/stepper.ts";
import type { Storage } from "../state/storage.ts";
import type { World, WorldOptions } from "../world.ts";
import type { Controls } from "./controls.ts";
import { combineIo, type Io } from "./io.ts";
import { LivePlay } from "./live-play.ts";

/** How an engine runs, and the IO that it is connected to. */
export interface EngineOptions extends WorldOptions {
  readonly io?: Io | readonly Io[];
  /** @internal Like `watchSteps`, but in time for the steps of the first load. */
  readonly onStep?: StepListener;
}

/** `"waiting"` is for input, and `"loading"` for a scene that is being fetched. */
export type EngineStatus = "running" | "waiting" | "loading" | "stopped" | "failed";

/** Runs scenes. Hooks receive it, and a page or a test drives it. */
export class Engine {
  /** The IO that the engine was given. Several are combined into one. */
  readonly io: Io;
  /** While true, frames are drawn but run no ticks. `step` still does. */
  paused = false;
  /** 1 is real time. With a timeline, a negative scale plays backward. */
  timeScale = 1;
  /** @internal */
  readonly simulation: Simulation;
  /** @internal */
  readonly live: LivePlay;
  /** @internal What IO had kept when the engine started. */
  readonly initialStorage: JsonObject;
  /** @internal The first scene, for as long as its load and ticks alone explain the world. */
  origin: Scene | undefined;
  #run: Promise<Json> | undefined;

  /** Loads the scene, with its `setup` systems, every `onInit` and every `onStart`. */
  constructor(scene: Scene, options?: EngineOptions);
  /** @internal Takes over a world in the middle of its run, calling no hook. */
  constructor(scene: Scene, options: EngineOptions, resumed: World);
  constructor(scene: Scene, { io = {}, onStep, ...options }: EngineOptions = {}, resumed?: World) {
    this.io = Array.isArray(io) ? combineIo(...io) : (io as Io);
    this.simulation = new Simulation(this, resumed ?? loadWorld(scene, options), options);
    this.live = new LivePlay(this, this.simulation, this.io);
    if (onStep) this.watchSteps(onStep);
    const kept = resumed ? {} : (this.io.loadStorage?.() ?? {});
    this.initialStorage = frozenJson(kept, "What IO kept", Infinity) as JsonObject;
    const storage = new Map(Object.entries(this.initialStorage) as [string, Json][]);
    try {
      if (resumed) this.live.jumped();
      else {
        this.live.intervene(() => this.simulation.open(storage));
        this.origin = scene;
      }
    } catch (error) {
      // Nobody gets this engine, to dispose of it.
      this.world.dispose();
      throw error;
    }
  }

  /** A scene load replaces it, so do not keep it. */
  get world(): World {
    return this.simulation.world;
  }

  /** Whether ticks can run and, if not, why. It takes no account of `paused`. */
  get status(): EngineStatus {
    if (this.live.failure) return "failed";
    if (this.live.isOver) return "stopped";
    if (this.live.loading) return "loading";
    return this.world.waiting ? "waiting" : "running";
  }

  /** In an online match, the player at this machine, or 0 while it has no seat. Otherwise undefined. */
  get onlinePlayer(): number | undefined {
    return this.live.match?.player;
  }

  /** What `stop` was given, once it has been called. */
  get outcome(): Json | undefined {
    return this.world.ending?.outcome;
  }

  /** What was thrown, if the status is `"failed"`. */
  get error(): unknown {
    return this.live.failure?.error;
  }

  /** The number of the tick that is running or, between ticks, of the last. */
  get tick(): number {
    return this.world.tick;
  }

  /** Seconds in a tick. */
  get deltaTime(): number {
    return this.world.deltaTime;
  }

  /** Nanoseconds in a tick, to the nearest whole one. */
  get deltaTimeNanos(): number {
    return Math.round(1e9 / this.world.scene.tickRate);
  }

  /** The actions of this tick, for hooks to read. */
  get input(): Input {
    return this.world.input;
  }

  /** The keys and buttons outside the world, for IO to set. */
  get controls(): Controls {
    return this.live.controls;
  }

  /** The values that outlive scenes. */
  get storage(): Storage {
    return this.world.storage;
  }

  /** Every entity with a component or behaviour, or the one with a name (0 if none): disabled too. */
  find(component: Component): IdList;
  find(name: string): number;
  find(wanted: Component | string): IdList | number {
    return typeof wanted === "string" ? this.world.named(wanted) : this.world.find(wanted);
  }

  /** An object whose properties read and write the entity's fields. */
  get<F extends Fields>(id: number, component: Component<F>): Values<F> {
    return this.world.get(id, component);
  }

  /** For hooks: emits an event, as `world.emit` does. From outside a tick, `send` a command. */
  emit<F extends Fields>(type: EventType<F>, values?: Partial<Values<F>>): void {
    this.world.emit(type, values);
  }

  /** The entity can be set up at once, and joins at the start of the next tick. */
  create(...recipe: Recipe): number {
    return this.world.create(...recipe);
  }

  /** The entity finishes this tick. */
  destroy(id: number): void {
    this.world.destroy(id);
  }

  /** Takes effect at the start of the next tick. */
  enable(id: number): void {
    this.world.enable(id);
  }

  /** Takes effect at the end of this tick. */
  disable(id: number): void {
    this.world.disable(id);
  }

  /** At the end of this tick; the last call wins. A path is relative to the present scene's file. */
  loadScene(scene: SceneSource): void {
    this.world.loadScene(scene);
  }

  /** Ends the run: at the end of this tick or, from outside a tick, at once. That also leaves an online match. */
  stop(outcome: Json = null): void {
    if (!this.world.writable) this.live.match?.leave();
    if (this.world.writable) this.world.stop(outcome);
    else if (!this.live.isOver) {
      this.live.recorder?.beforeStop?.();
      this.live.intervene(() => this.simulation.edit((world) => world.stop(outcome)));
    }
  }

  /** Stops the run for good, and frees what its state parts hold. A `stop` alone can be rewound. */
  dispose(): void {
    this.live.demandIdle("dispose of the engine");
    try {
      this.stop();
    } finally {
      this.world.dispose();
    }
  }

  /** Queues a player's command for the next tick. It is recorded, so it rewinds and replays. */
  send<F extends Fields>(command: Command<F>, values: Partial<Values<F>> = {}, player = 1): void {
    if (this.world.writable) {
      throw new Error("Cannot send a command from inside a tick with engine.send. Use world.send.");
    }
    demandPlayer(player, this.input.players.length);
    this.live.commands.push(sentBy(player, toSend(this.world, command as Command, values)));
  }

  /** Changes the world between ticks, for tests and tools. It ends a wait, and restarts a timeline. */
  edit(change: (world: World) => void): void {
    this.live.demandIdle("edit");
    this.live.demandOffline("edit");
    if (this.live.isOver || this.live.loading) {
      throw new Error(`Cannot edit: the engine's status is "${this.status}".`);
    }
    this.origin = undefined;
    this.world.waiting = false;
    this.live.intervene(() => this.simulation.edit(change));
  }

  /** @internal The world has been given a state that its history does not lead to. */
  startOver(): void {
    this.origin = undefined;
    this.live.recorder?.restart?.();
    this.live.jumped();
  }

  /** For views: calls `listener` after each played tick that emits the event. Gives its undoing. */
  watch<F extends Fields>(
    type: EventType<F>,
    listener: (event: Readonly<Values<F>>) => void,
    { borrowed = false }: BorrowedOption = {},
  ): () => void {
    this.live.demandIdle("watch an event");
    const filtered = (events: EventQueue, index: number) => {
      if (events.peek(index).type !== type) return;
      listener((borrowed ? events.peek(index) : events.keep(index)).values as Values<F>);
    };
    this.live.eventListeners.add(filtered);
    return () => this.live.eventListeners.delete(filtered);
  }

  /** For tools: calls `listener` after each system, pass of hooks and watcher. Gives its undoing. */
  watchSteps(listener: StepListener): () => void {
    const { listeners } = this.simulation;
    listeners.push(listener);
    return () => {
      if (listeners.includes(listener)) listeners.splice(listeners.indexOf(listener), 1);
    };
  }

  /**
   * Runs ticks now, until a stop, a wait or a fetch, and gives the number run. Under a clock they
   * are one frame, since only the last could be seen. Without one, each tick is a frame.
   */
  step(ticks = 1): number {
    const hasClock = this.io.requestFrame !== undefined;
    let ran = 0;
    while (ran < ticks && this.live.tick()) {
      ran++;
      this.live.pacer.hold();
      if (!hasClock) this.io.onFrameEnd?.(this, ONE_STEP);
    }
    if (hasClock && ran > 0) this.io.onFrameEnd?.(this, { ticks: ran, alpha: 1 });
    return ran;
  }

  /** Like `step`, but waits for each scene that has to be fetched. */
  async advance(ticks: number): Promise<number> {
    let ran = 0;
    do {
      await this.live.loading;
      if (this.live.failure) throw this.live.failure.error;
      ran += this.step(ticks - ran);
    } while (this.live.loading);
    return ran;
  }

  /** Runs the ticks that are due by `now`, in ms, then has IO draw. `run` calls this. */
  frame(now: number): void {
    const { live } = this;
    if (live.match) {
      const frame = live.match.frame(now);
      this.io.onFrameEnd?.(this, frame);
      return;
    }
    const { pacer } = live;
    pacer.beginFrame(now, this.world.scene.tickRate * Math.abs(this.timeScale));
    let ticks = 0;
    if (this.timeScale < 0 && !this.paused) {
      let back = 0;
      while (pacer.takeTick()) back++;
      if (back > 0) live.recorder?.stepBack?.(back);
      pacer.hold();
    } else {
      while (!this.paused && pacer.takeTick()) {
        if (live.tick()) ticks++;
        else pacer.rest();
      }
      if (this.paused || live.isOver) pacer.rest();
    }
    this.io.onFrameEnd?.(this, { ticks, alpha: pacer.alpha });
  }

  /**
   * Runs by the IO's clock or, without one, as fast as it can.
   * Resolves with the outcome given to `stop`, and rejects if a system or hook throws.
   */
  run(): Promise<Json> {
    if (this.#run) return this.#run;
    const { live, io } = this;
    const run = new Promise<Json>((resolve, reject) => {
      const settle = () => {
        this.#run = undefined;
        if (live.failure) reject(live.failure.error);
        else resolve(this.outcome ?? null);
      };
      if (live.isOver) settle();
      else live.stopListeners.add(settle);
    });
    if (live.isOver) return run;
    this.#run = run;
    const onFrame = (now: number) => {
      if (this.#run !== run) return;
      try {
        this.frame(now);
        if (this.#run === run) io.requestFrame?.(onFrame);
      } catch (error) {
        live.fail(error);
      }
    };
    if (io.requestFrame) io.requestFrame(onFrame);
    else this.advance(Infinity).catch((error) => live.fail(error));
    return run;
  }
}

const ONE_STEP = Object.freeze({ ticks: 1, alpha: 1 });
