import type { TickInput } from "../runtime/input/input.ts";
import type { Engine } from "../runtime/live/engine.ts";
import type { Io } from "../runtime/live/io.ts";
import type { Simulation } from "../runtime/simulation/simulation.ts";
import { hashWorld } from "./hash.ts";
import { InputLog } from "./input-log.ts";
import { Keyframes } from "./keyframes.ts";
import { resume } from "./restore.ts";

const DEFAULT_BUDGET = 256 * 1024 * 1024;
/** Often enough that a seek re-runs a few seconds at most, rarely enough to cost a tick little. */
const TICKS_PER_KEYFRAME = 120;
/** How often the state is hashed, so that a replay can tell where it went astray. */
export const TICKS_PER_CHECKPOINT = 600;

/** How much history a timeline keeps. */
export interface TimelineOptions {
  /** Bytes that history may take. The first keyframe and the inputs are kept even beyond it. */
  readonly budget?: number;
}

/**
 * An engine's history from now on: every input, and keyframes within a budget.
 * After a seek the engine plays the recorded future, until new input discards it.
 */
export class Timeline {
  /** Bytes that history may take. The first keyframe and the inputs are kept even beyond it. */
  readonly budget: number;
  /** @internal */
  inputs = new InputLog();
  /** @internal */
  keyframes: Keyframes;
  /** @internal By tick, the hashes of the states that play went through. */
  checkpoints = new Map<number, string>();
  #end: number;
  /** The ticks after this one are foreseen: they have inputs, but have never run. */
  #played = Infinity;
  #nextKeyframe = 0;
  /** The world was stopped from outside, so it is not in the state of any tick on record. */
  #offRecord = false;

  constructor(
    readonly engine: Engine,
    { budget = DEFAULT_BUDGET }: TimelineOptions = {},
  ) {
    const { live } = engine;
    if (live.recorder) throw new Error("This engine has a timeline already.");
    this.budget = budget;
    this.keyframes = new Keyframes(engine.world);
    this.#end = engine.tick;
    live.recorder = {
      recordedInput: () => (engine.tick < this.#end ? this.inputs.at(engine.tick + 1) : undefined),
      beforeLiveTick: (input) => this.#beforeLiveTick(input),
      afterTick: () => this.#afterTick(),
      beforeStop: () => {
        this.#offRecord = true;
      },
      restart: () => this.#restart(),
      stepBack: (ticks) => this.stepBack(ticks),
    };
  }

  /** The earliest tick that can be reached. */
  get start(): number {
    return this.keyframes.first.tick;
  }

  /** The latest tick on record. */
  get end(): number {
    return this.#end;
  }

  /** Bytes that the keyframes and the inputs take now. */
  get byteLength(): number {
    return this.keyframes.byteLength + this.inputs.byteLength;
  }

  /** @internal Whether the world is in the very state that its tick has on record. */
  get isOnRecord(): boolean {
    const { failure, loading } = this.engine.live;
    return !this.#offRecord && !failure && !loading;
  }

  /** @internal Takes a recording's inputs as the future. */
  foresee(inputs: Iterable<readonly [tick: number, input: TickInput]>, end: number): void {
    for (const [tick, input] of inputs) this.inputs.append(tick, input);
    this.#played = this.engine.tick;
    this.#end = end;
    this.#notePlayed();
  }

  /**
   * Goes to the state after `tick`, or to the nearer end of history. IO gets one reset, no events.
   * In an online match it does nothing.
   */
  seek(tick: number): void {
    const { engine } = this;
    engine.live.demandIdle("seek");
    if (Number.isNaN(tick)) throw new Error("Cannot seek to NaN.");
    if (engine.live.match) return;
    const target = Math.max(this.start, Math.min(this.#end, Math.round(tick)));
    const { isOnRecord } = this;
    if (isOnRecord && target === engine.tick) return;

    const keyframe = this.keyframes.latestAtOrBefore(target);
    const backward = target < engine.tick;
    engine.live.handOver((simulation) => {
      if (!isOnRecord || backward || keyframe.tick > engine.tick) simulation.restore(keyframe);
      this.#offRecord = false;
      this.#nextKeyframe = 0;
      this.#runTo(simulation, target, backward);
    });
  }

  /** Seeks to `ticks` before the present tick, or to `start` if history is shorter. */
  stepBack(ticks = 1): void {
    this.seek(this.engine.tick - ticks);
  }

  /**
   * For tools that look through history: a second engine at the latest keyframe at or before
   * `tick`. Stepping it plays the record, up to `end`, and leaves this one's engine where it is.
   */
  fork(tick: number, io?: Io): Engine {
    const keyframe = this.keyframes.latestAtOrBefore(tick);
    const fork = resume(keyframe, { ...this.engine.simulation.options, threads: undefined, io });
    fork.live.recorder = {
      recordedInput: () => (fork.tick < this.#end ? this.inputs.at(fork.tick + 1) : undefined),
    };
    return fork;
  }

  /** Discards the future, as new input does, so that play goes on live from here. */
  branch(): void {
    const { tick } = this.engine;
    this.#end = Math.min(this.#end, tick);
    this.#played = Infinity;
    this.inputs.dropAfter(tick);
    this.keyframes.dropAfter(tick);
    for (const at of this.checkpoints.keys()) if (at > tick) this.checkpoints.delete(at);
  }

  /**
   * Going backward, it leaves keyframes at halving distances from the target. The next steps back
   * start from those, so playing in reverse re-runs only a few ticks for each that it shows.
   */
  #runTo(simulation: Simulation, target: number, backward: boolean): void {
    const now = () => simulation.world.tick;
    const halfway = () => now() + Math.ceil((target - now()) / 2);
    let stop = backward ? halfway() : target;
    while (now() < Math.min(target, this.#end)) {
      simulation.tick(this.inputs.at(now() + 1));
      if (simulation.world.nextScene !== undefined) {
        this.#stopShortOfLoad(simulation);
        return;
      }
      this.#notePlayed();
      this.#checkpoint();
      if (now() === stop && stop < target) {
        this.#keep();
        stop = halfway();
      }
    }
  }

  /** A seek cannot wait for a scene that foreseen ticks are the first to ask for. Playing can. */
  #stopShortOfLoad(simulation: Simulation): void {
    const { tick } = simulation.world;
    if (tick <= this.#played) {
      throw new Error(
        `Tick ${tick} loaded another scene than when it first ran. Run tickloom verify.`,
      );
    }
    simulation.restore(this.keyframes.latestAtOrBefore(tick - 1));
    this.#runTo(simulation, tick - 1, false);
  }

  /** Under other rules, a run may end before its foreseen inputs do. */
  #notePlayed(): void {
    const { tick, world } = this.engine;
    if (tick < this.#played) return;
    this.#played = tick;
    if (world.ending) this.#end = tick;
  }

  #beforeLiveTick(input: TickInput): void {
    const { tick } = this.engine;
    // A tick that failed has left its input behind, beyond the end.
    if (tick < this.#end) this.branch();
    else this.inputs.dropAfter(tick);
    this.inputs.append(tick + 1, input);
    if (this.inputs.byteLength > 0 && this.byteLength > this.budget) {
      this.keyframes.fit(this.budget - this.inputs.byteLength, tick);
    }
  }

  #afterTick(): void {
    const { tick } = this.engine;
    if (tick > this.#end) this.#end = tick;
    this.#notePlayed();
    this.#checkpoint();
    if (tick < this.#nextKeyframe) return;
    this.#nextKeyframe = this.keyframes.latestAtOrBefore(tick).tick + TICKS_PER_KEYFRAME;
    if (tick < this.#nextKeyframe) return;
    this.#keep();
    this.#nextKeyframe = tick + TICKS_PER_KEYFRAME;
  }

  #checkpoint(): void {
    const { tick, world } = this.engine;
    if (tick % TICKS_PER_CHECKPOINT !== 0 || this.checkpoints.has(tick)) return;
    this.checkpoints.set(tick, hashWorld(world));
  }

  #keep(): void {
    this.keyframes.keep(this.engine.world, this.budget - this.inputs.byteLength);
  }

  #restart(): void {
    this.inputs = new InputLog();
    this.checkpoints = new Map();
    this.keyframes = new Keyframes(this.engine.world);
    this.#end = this.engine.tick;
    this.#played = Infinity;
    this.#nextKeyframe = 0;
    this.#offRecord = false;
  }
}
