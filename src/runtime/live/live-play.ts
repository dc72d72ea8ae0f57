import type { EventQueue } from "../event-queue.ts";
import { NO_INPUT, type SentCommand, senderOf, type TickInput } from "../input/tick-input.ts";
import type { Simulation } from "../simulation/simulation.ts";
import type { World } from "../world.ts";
import { Controls } from "./controls.ts";
import type { Engine } from "./engine.ts";
import type { Io } from "./io.ts";
import type { MatchDriver } from "./match-driver.ts";
import { Pacer } from "./pacer.ts";
import type { Recorder } from "./recorder.ts";

/** The driver that plays in the present: it gathers input, runs ticks, waits for scenes and tells IO. */
export class LivePlay {
  readonly controls = new Controls();
  readonly pacer = new Pacer();
  readonly commands: SentCommand[] = [];
  readonly eventListeners = new Set<(events: EventQueue, index: number) => void>();
  readonly stopListeners = new Set<() => void>();
  recorder: Recorder | undefined;
  /** While it is set, live play runs no ticks of its own. */
  match: MatchDriver | undefined;
  /** While a scene is fetched. It never rejects: a failure lands in `failure`. */
  loading: Promise<void> | undefined;
  failure: { readonly error: unknown } | undefined;
  /** The world that IO was last told of. */
  #announced: World | undefined;
  /** How the present change came about, which decides who hears of it once it is complete. */
  #cause: "live" | "recorded" | "outside" = "outside";

  constructor(
    private readonly engine: Engine,
    private readonly simulation: Simulation,
    private readonly io: Io,
  ) {}

  get isOver(): boolean {
    const { ending, writable } = this.simulation.world;
    return this.failure !== undefined || (ending !== undefined && !writable);
  }

  /** Runs one tick, unless the engine is over, loading, or waiting for input that has not come. */
  tick(): boolean {
    this.demandIdle("step");
    if (this.isOver || this.loading || this.match) return false;
    try {
      this.io.pollInput?.(this.engine);
      const input = this.isOver ? undefined : this.#nextInput();
      if (!input) return false;
      this.io.onTickStart?.(this.engine);
      this.simulation.tick(input);
      this.#complete();
      return true;
    } catch (error) {
      throw this.fail(error);
    }
  }

  /** Runs `change` on the simulation from outside any tick. */
  intervene(change: () => void): void {
    this.loading = undefined;
    this.#cause = "outside";
    try {
      change();
      this.#complete();
    } catch (error) {
      throw this.fail(error);
    }
  }

  /** Lets another driver, such as a seek, run the simulation. IO hears only of where it ends up. */
  handOver(drive: (simulation: Simulation) => void): void {
    try {
      drive(this.simulation);
    } catch (error) {
      throw this.fail(error);
    }
    this.jumped();
  }

  /** The world has been put into another state: by a seek, or from a save. */
  jumped(): void {
    this.loading = undefined;
    this.failure = undefined;
    this.controls.settle();
    this.commands.length = 0;
    this.pacer.hold();
    this.#announced = this.simulation.world;
    this.io.onReset?.(this.engine);
    if (this.isOver) this.#notifyStopListeners();
  }

  /** Stops the engine cleanly, and gives `error` back to be thrown. */
  fail(error: unknown): unknown {
    if (this.failure) return error;
    const toldOfStop = this.isOver;
    this.failure = { error };
    this.loading = undefined;
    this.simulation.abandon();
    if (toldOfStop) this.#notifyStopListeners();
    else this.#stopped();
    return error;
  }

  demandIdle(action: string): void {
    if (this.simulation.world.writable) throw new Error(`Cannot ${action} from inside a tick.`);
  }

  demandOffline(action: string): void {
    if (this.match) throw new Error(`Cannot ${action} in an online match.`);
  }

  /** Tells IO and listeners that the world has moved on, with these events. */
  announce(events: EventQueue): void {
    const { world } = this.simulation;
    const ended = this.isOver;
    if (world !== this.#announced) {
      this.#announced = world;
      this.controls.rebind();
      this.pacer.hold();
      this.io.onReset?.(this.engine);
    }
    this.#tellOfTick(events);
    if (ended && this.isOver) this.#stopped();
  }

  /** In order of player, so that it does not matter whose came first within a tick. */
  takeCommands(): SentCommand[] | undefined {
    if (this.commands.length === 0) return undefined;
    return this.commands.splice(0).sort((a, b) => senderOf(a) - senderOf(b));
  }

  #nextInput(): TickInput | undefined {
    const { world } = this.simulation;
    const recorded = this.recorder?.recordedInput?.();
    if (recorded && this.commands.length === 0 && !this.controls.hasNews(world.input)) {
      this.controls.settle();
      this.#cause = "recorded";
      return recorded;
    }
    const controls = this.controls.take(world.input);
    const commands = this.takeCommands();
    if (world.waiting && !controls && !commands) return undefined;
    const input = controls || commands ? { controls, commands } : NO_INPUT;
    this.#cause = "live";
    this.recorder?.beforeLiveTick?.(input);
    return input;
  }

  #complete(): void {
    const { world } = this.simulation;
    if (world.nextScene !== undefined) {
      this.#fetchNextScene();
      return;
    }
    if (this.#cause !== "outside") this.recorder?.afterTick?.();
    else if (!world.ending) this.recorder?.restart?.();
    if (this.#cause !== "recorded" && world.storage.changes.length > 0) {
      for (const change of world.storage.changes) this.io.saveStorage?.(change);
    }
    this.announce(world.events);
  }

  /** A listener may seek, stop or edit, which would clear the queue under it. */
  #tellOfTick(events: EventQueue): void {
    const { length, isBeingRead } = events;
    events.isBeingRead = true;
    try {
      this.io.onTickEnd?.(this.engine, events.keepAll());
      for (let index = 0; index < length && this.eventListeners.size > 0; index++) {
        for (const listener of this.eventListeners) listener(events, index);
      }
    } finally {
      events.isBeingRead = isBeingRead;
    }
  }

  #fetchNextScene(): void {
    const { scene, nextScene = "" } = this.simulation.world;
    const loading: Promise<void> = scene.library
      .read(nextScene, scene)
      .then(() => {
        // A stop or a seek in the meantime has made this load unwanted.
        if (this.loading !== loading) return;
        this.loading = undefined;
        try {
          this.simulation.loadReadyScenes();
          this.#complete();
        } catch (error) {
          this.fail(error);
        }
      })
      .catch((error) => {
        if (this.loading === loading) this.fail(error);
      });
    this.loading = loading;
  }

  #stopped(): void {
    try {
      this.io.onEngineStop?.(this.engine);
    } finally {
      this.#notifyStopListeners();
    }
  }

  #notifyStopListeners(): void {
    this.simulation.world.workerPool?.dismiss();
    for (const listener of this.stopListeners) listener();
    this.stopListeners.clear();
  }
}
