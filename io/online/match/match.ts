import {
  type EmittedEvent,
  type Engine,
  EventQueue,
  frozenJson,
  hashWorld,
  type Json,
  type JsonObject,
  NO_INPUT,
  ownInputOf,
  type Scene,
  Snapshot,
  type StorageChange,
  saveGame,
  type TickInput,
  type World,
  type WorldOptions,
  withChanges,
} from "tickloom";
import type { Settings } from "../options.ts";
import type { MessageOf } from "../wire/messages.ts";
import { History } from "./history.ts";
import { type Inputs, KEPT_STEPS } from "./inputs.ts";
import { OwnInput } from "./own-input.ts";
import { Referee } from "./referee.ts";
import { Rerun } from "./rerun.ts";
import { type Mark, Rollback } from "./rollback.ts";
import { Smoothing } from "./smoothing.ts";
import { ToldEvents } from "./told-events.ts";

/** Each holds snapshots, so a peer that gives input but never acknowledges any stalls the match here. */
const MOST_UNCONFIRMED = 300;

/** How a machine comes into a match: at its first scene's load, or from a peer's snapshot. */
export type Entrance =
  | { readonly scene: Scene; readonly seed: number | undefined; readonly storage: JsonObject }
  | { readonly world: World; readonly step: number };

/** What a match is played with, and whom it tells. */
export interface Surroundings {
  readonly engine: Engine;
  readonly settings: Settings;
  /** The last step for which every other player has said that they have everyone's input. */
  othersKnown(): number;
  announce(claim: MessageOf<"hash" | "desync">): void;
  onConfirmed(events: readonly EmittedEvent[]): void;
}

/** One machine's play of a match: it gives its own input, runs the steps, and tells IO of them. */
export class Match {
  readonly rollback: Rollback;
  readonly history: History;
  readonly referee: Referee;
  /** The last step that no rollback can change, and its tick. -1 until the first scene has loaded. */
  confirmed = -1;
  confirmedTick = 0;
  /** This machine's seat, or 0. */
  player = 0;
  readonly #engine: Engine;
  readonly #options: WorldOptions;
  readonly #firstStep: number;
  readonly #told = new ToldEvents();
  /** What this machine's storage holds, which the match did not start with. */
  readonly #kept: Map<string, Json | undefined>;
  #own: OwnInput | undefined;
  #smoothing: Smoothing | undefined;
  /** Set from IO's `onTickStart` to its `onTickEnd`. */
  #news: EventQueue | undefined;
  /** The input of a confirmed tick that threw. */
  #fatal: TickInput | undefined;

  constructor(
    readonly inputs: Inputs,
    private readonly entrance: Entrance,
    private readonly around: Surroundings,
  ) {
    const { engine, settings, announce } = around;
    const isLate = "world" in entrance;
    const seed = isLate ? entrance.world.givenSeed : entrance.seed;
    this.#engine = engine;
    this.#options = { ...engine.simulation.options, seed };
    this.#kept = new Map(Object.entries(engine.io.loadStorage?.() ?? {}));
    this.#firstStep = isLate ? entrance.step : 0;
    this.rollback = new Rollback(engine.simulation, inputs, settings, this.#firstStep);
    this.history = new History(isLate ? new Snapshot(entrance.world) : entrance, this.#options);
    this.referee = new Referee((mark) => this.#rerunFrom(mark), announce);
  }

  /** Puts the engine into the match's first state. */
  enter(): void {
    const { entrance } = this;
    const { simulation, live } = this.#engine;
    live.loading = undefined;
    live.failure = undefined;
    live.commands.length = 0;
    simulation.options = this.#options;
    if ("world" in entrance) simulation.adopt(entrance.world);
    else
      simulation.reopen(
        entrance.scene,
        new Map(Object.entries(entrance.storage) as [string, Json][]),
      );
    this.#news = new EventQueue();
    this.#completeLoad();
  }

  /** The last step for which every player has everyone's input. */
  get agreed(): number {
    return Math.min(this.inputs.known, this.around.othersKnown());
  }

  /** Whether it will run no more ticks. */
  get isOver(): boolean {
    return this.#engine.live.isOver || this.referee.desync !== undefined;
  }

  /** Whether a command of this machine's is on its way to being confirmed. */
  get hasCommandsUnderWay(): boolean {
    if (!this.#own) return false;
    const sent = this.inputs.of(this.player).entries(this.confirmed);
    return this.#own.hasCommands || sent.some(([, { commands }]) => commands);
  }

  /** Starts giving the input of a seat or, with 0, stops. */
  sit(player: number): void {
    this.player = player;
    this.#own = undefined;
    if (player === 0) return;
    const engine = this.#engine;
    // What was tapped while waiting for a seat was not meant for the match.
    engine.controls.settle();
    const { controls } = ownInputOf({ controls: Object.fromEntries(engine.input.levels) }, player);
    let levels = withChanges(new Map(), controls);
    for (const [, input] of this.inputs.of(player).entries(this.rollback.step)) {
      levels = withChanges(levels, input.controls);
    }
    const tell = (event: EmittedEvent) => this.#open().push(event);
    this.#own = new OwnInput(engine, player, levels, tell, this.around.settings.script);
  }

  /** Corrects any wrong guess, gives this machine's input, and runs the next tick if it can. */
  advance(delay: number, isCongested = false): boolean {
    const engine = this.#engine;
    if (this.isOver || engine.live.loading) return false;
    engine.io.pollInput?.(engine);
    // IO may have left the match.
    if (!engine.live.match) return false;
    if (!this.#own) engine.live.commands.length = 0;
    if (this.rollback.isWrong) this.#correct();
    this.#skipIdleSteps();
    this.#giveInput(delay, isCongested);
    this.#skipIdleSteps();
    const hasRun = this.#mayRun() && this.#runTick();
    if (!engine.live.loading) this.#close();
    return hasRun;
  }

  /** Passes on what has come of the steps that are now confirmed. */
  confirm(): void {
    const outcomes = this.rollback.confirm(Math.max(this.agreed, this.#firstStep));
    for (const outcome of outcomes) {
      this.confirmed = outcome.step;
      this.confirmedTick = outcome.tick;
      this.history.add(outcome);
      if (outcome.checkpoint) this.referee.add(outcome.checkpoint);
      for (const change of outcome.changes) this.#keep(change);
    }
    if (outcomes.length === 0) return;
    for (const stream of this.inputs.streams) stream.forget(this.confirmed - KEPT_STEPS);
    this.around.onConfirmed(outcomes.flatMap(({ events }) => events));
  }

  /** A second engine in the last confirmed state. The caller disposes of it. */
  rerun(): Rerun {
    const rerun = this.#rerunFrom(this.rollback.markAt(this.confirmed));
    rerun.runTo(this.confirmed);
    return rerun;
  }

  confirmedHash(): string {
    return this.rerun().lend(({ engine }) => hashWorld(engine.world));
  }

  confirmedState(): { hash: string; snapshot: Uint8Array } {
    return this.rerun().lend(({ engine }) => ({
      hash: hashWorld(engine.world),
      snapshot: saveGame(engine),
    }));
  }

  recording(): Uint8Array {
    const ending = this.referee.evidence() ?? {
      tick: this.confirmedTick,
      hash: this.confirmedHash(),
      fatal: this.#fatal,
    };
    return this.history.recording(ending);
  }

  /** Leaves the engine in the last confirmed state, with this machine's own stored values again. */
  abandon(): void {
    this.#smoothing?.dispose();
    const { live, simulation } = this.#engine;
    live.loading = undefined;
    if (live.isOver || this.confirmed < 0) return;
    this.rerun().lend(({ engine }) => simulation.restore(new Snapshot(engine.world)));
    const { storage } = simulation.world;
    const own = Object.entries(this.#engine.io.loadStorage?.() ?? {}) as [string, Json][];
    for (const [key, value] of own) storage.values.set(key, frozenJson(value, key, Infinity));
  }

  #rerunFrom(mark: Mark): Rerun {
    return new Rerun(mark, this.inputs, this.#options);
  }

  /** A spectator guesses nothing. */
  #mayRun(): boolean {
    const { rollback, agreed } = this;
    if (rollback.step - this.confirmed >= MOST_UNCONFIRMED && rollback.step >= agreed) return false;
    return rollback.canRun(agreed) && (this.#own !== undefined || rollback.step < agreed);
  }

  #skipIdleSteps(): void {
    const { rollback } = this;
    while (rollback.isIdle && this.#mayRun()) rollback.finish();
  }

  /** While the world waits, it gives a step only for input of its own, or to match another's. */
  #giveInput(delay: number, isCongested: boolean): void {
    if (!this.#own) return;
    const { step, world } = this.rollback;
    const stream = this.inputs.of(this.player);
    const limit = step + 1 + Math.max(2 * delay, this.around.settings.window);
    const due = world.waiting ? Math.min(this.inputs.furthest, limit) : step + 1 + delay;
    if (stream.end < due) {
      while (stream.end < due)
        stream.append(this.#own.take(stream.end + 1, isCongested) ?? NO_INPUT);
    } else if (world.waiting && stream.end < limit) {
      const input = this.#own.take(stream.end + 1);
      if (input) stream.append(input);
    }
  }

  #correct(): void {
    const { rollback } = this;
    const news = this.#open();
    if (this.#smoothing?.world !== rollback.world) this.#smoothing = Smoothing.of(rollback.world);
    const { undone, redone } =
      this.#smoothing?.across(() => rollback.correct()) ?? rollback.correct();
    this.#told.undo(undone);
    for (const event of this.#told.news(redone)) news.push(event);
  }

  #runTick(): boolean {
    const { rollback } = this;
    const { simulation } = this.#engine;
    const { world } = simulation;
    const news = this.#open();
    const input = this.inputs.at(rollback.step + 1);
    try {
      if (!rollback.run(this.agreed)) return false;
      simulation.loadReadyScenes();
    } catch (error) {
      this.confirm();
      this.#fatal = input;
      throw error;
    }
    if (simulation.world !== world || world.nextScene !== undefined) this.#completeLoad();
    else for (const event of this.#told.news([rollback.finish()])) news.push(event);
    return true;
  }

  /** Finishes the step that loaded a scene, once that has been fetched. */
  #completeLoad(): void {
    const { simulation, live } = this.#engine;
    const { scene, nextScene } = simulation.world;
    if (nextScene === undefined) {
      for (const event of this.#told.news([this.rollback.finish(true)])) this.#open().push(event);
      this.#close();
      return;
    }
    const loading: Promise<void> = scene.library
      .read(nextScene, scene)
      .then(() => {
        if (live.loading !== loading) return;
        simulation.loadReadyScenes();
        live.loading = undefined;
        this.#completeLoad();
      })
      .catch((error) => {
        if (live.match && (live.loading ?? loading) === loading) live.fail(error);
      });
    live.loading = loading;
  }

  /** Tells IO that the world is about to change. Gives the queue of the events that it will hear of. */
  #open(): EventQueue {
    if (!this.#news) {
      this.#news = new EventQueue();
      this.#engine.io.onTickStart?.(this.#engine);
    }
    return this.#news;
  }

  #close(): void {
    this.confirm();
    const news = this.#news;
    const { live, world } = this.#engine;
    if (!news || !live.match) return;
    this.#news = undefined;
    if (this.#smoothing?.world === world) {
      this.#smoothing.update(world.waiting || live.isOver);
    }
    live.announce(news);
  }

  /** A value that the match has never seen is replaced only by a merge. */
  #keep(change: StorageChange): void {
    const { key, value, previous, merge } = change;
    const isSeen = JSON.stringify(this.#kept.get(key)) === JSON.stringify(previous);
    const isMerged = merge !== undefined && value !== undefined;
    if (!isSeen && !isMerged && this.#kept.get(key) !== undefined) return;
    if (isSeen || !isMerged) this.#kept.set(key, value);
    this.#engine.io.saveStorage?.(change);
  }
}
