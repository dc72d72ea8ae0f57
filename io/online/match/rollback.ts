import {
  type EmittedEvent,
  type Engine,
  hashWorld,
  NO_INPUT,
  Snapshot,
  type StorageChange,
  TICKS_PER_CHECKPOINT,
  type TickInput,
  type World,
} from "tickloom";
import type { Settings } from "../options.ts";
import type { Inputs } from "./inputs.ts";

/** While play goes forward on guesses. Running three ticks too many is cheaper than three snapshots. */
const STEPS_PER_SNAPSHOT = 4;
const NO_CHANGES: readonly StorageChange[] = [];

/** The state after a step. It has a hash if peers compare it. */
export interface Mark {
  readonly step: number;
  readonly snapshot: Snapshot;
  readonly hash?: string;
}

/** What came of one step. */
export interface Outcome {
  readonly step: number;
  readonly tick: number;
  /** Undefined if no tick ran. */
  readonly input: TickInput | undefined;
  readonly events: readonly EmittedEvent[];
  readonly changes: readonly StorageChange[];
  readonly checkpoint: Required<Mark> | undefined;
}

type Rules = Pick<Settings, "window" | "hashEvery" | "lastTick">;

/**
 * Runs a simulation through the steps of a match, ahead of its input, and goes back when a guess was
 * wrong. A step that would end the run, load a scene or throw is taken back until it is confirmed.
 */
export class Rollback {
  /** The step that the world is at. */
  step: number;
  /** Counts those that corrected a guess, and the steps that they ran. */
  rollbacks = 0;
  reruns = 0;
  /** The outcomes of the steps that are not confirmed yet, in order. */
  readonly pending: Outcome[] = [];
  /** In order of step. The first is confirmed. */
  readonly #marks: Mark[] = [];
  readonly #spares: Snapshot[] = [];
  /** A step that was taken back. */
  #barrier = Infinity;
  #correctedAt = 0;
  /** The input of the tick that has run and is not finished. */
  #ticked: TickInput | undefined;

  constructor(
    private readonly simulation: Engine["simulation"],
    private readonly inputs: Inputs,
    private readonly rules: Rules,
    step: number,
  ) {
    this.step = step;
  }

  get world(): World {
    return this.simulation.world;
  }

  /** Whether a step that has run had other input than is known now. */
  get isWrong(): boolean {
    return this.inputs.firstChange <= this.step;
  }

  /** Whether the next step passes with no tick. */
  get isIdle(): boolean {
    const next = this.step + 1;
    return this.world.waiting && next <= this.inputs.known && this.inputs.at(next) === NO_INPUT;
  }

  /** Every peer has the input up to `agreed`. Nothing is guessed while the world waits for input. */
  canRun(agreed: number): boolean {
    const { world, rules, inputs } = this;
    const next = this.step + 1;
    if (world.ending || world.tick >= rules.lastTick) return false;
    if (inputs.firstChange <= this.#barrier) this.#barrier = Infinity;
    if (!this.isWrong) inputs.firstChange = Infinity;
    if (next <= agreed) return true;
    return next < this.#barrier && next <= inputs.known + (world.waiting ? 0 : rules.window);
  }

  /**
   * Runs the next step, and gives false if it had to be taken back. Otherwise call `finish`, once any
   * scene that it asks for has loaded.
   */
  run(agreed: number): boolean {
    const next = this.step + 1;
    const isGuess = next > this.inputs.known;
    // While rollbacks follow each other closely, each would throw such a snapshot away unused.
    const calm = this.step - Math.max(this.#newest.step, this.#correctedAt);
    if (isGuess && calm >= STEPS_PER_SNAPSHOT) this.#mark();
    if (next <= agreed) this.#tick(next);
    else if (!this.#try(next)) {
      this.#restore(this.step);
      return false;
    }
    return true;
  }

  /** Notes the outcome of the step that has just run, or with `isLoad` of a world's first state. */
  finish(isLoad = false): Outcome {
    const { world, rules } = this;
    const input = this.#ticked;
    this.#ticked = undefined;
    if (input || !isLoad) this.step++;
    const { step } = this;
    const hasRun = input !== undefined || isLoad;
    const isAtRest = world.waiting || world.ending !== undefined || world.tick === rules.lastTick;
    const isNotable = hasRun && (isLoad || isAtRest || world.tick % TICKS_PER_CHECKPOINT === 0);
    const isHashed = isNotable || step % rules.hashEvery === 0;
    const checkpoint = isHashed ? (this.#mark(hashWorld(world)) as Required<Mark>) : undefined;
    const events = hasRun ? world.events.keepAll() : [];
    const { changes } = world.storage;
    const kept = hasRun && changes.length > 0 ? [...changes] : NO_CHANGES;
    const outcome = { step, tick: world.tick, input, events, changes: kept, checkpoint };
    this.pending.push(outcome);
    return outcome;
  }

  /** Goes back to before the first wrong guess, and runs on to where the world was. */
  correct(): { undone: readonly Outcome[]; redone: readonly Outcome[] } {
    const { inputs, pending, step: present } = this;
    const right = inputs.firstChange - 1;
    const undone = pending.splice(pending.findLastIndex(({ step }) => step <= right) + 1);
    const first = pending.length;
    this.rollbacks++;
    this.#correctedAt = present;
    this.#restore(right);
    while (this.step < present && this.canRun(0)) {
      // No later guess can be wrong before this step.
      if (this.step === inputs.known && this.#newest.step < this.step) this.#mark();
      if (!this.#try(this.step + 1)) this.#restore(this.step);
      else this.finish();
      this.reruns++;
    }
    return { undone, redone: pending.slice(first) };
  }

  /** Takes the outcomes up to `agreed` that are right, which no rollback will touch again. */
  confirm(agreed: number): readonly Outcome[] {
    const last = Math.min(agreed, this.inputs.firstChange - 1, this.step);
    const marks = this.#marks;
    while (marks.length > 1 && marks[1].step <= last) this.#recycle(marks.shift() as Mark);
    const count = this.pending.findIndex(({ step }) => step > last);
    return this.pending.splice(0, count < 0 ? this.pending.length : count);
  }

  /** The newest state at or before a step that is not older than the last confirmed one. */
  markAt(step: number): Mark {
    return this.#marks.findLast((mark) => mark.step <= step) ?? this.#marks[0];
  }

  /** Puts the world back to a step whose input is right. */
  #restore(target: number): void {
    const mark = this.markAt(target);
    while (this.#newest !== mark) this.#recycle(this.#marks.pop() as Mark);
    this.simulation.restore(mark.snapshot);
    for (this.step = mark.step; this.step < target; this.step++) this.#tick(this.step + 1);
    this.reruns += target - mark.step;
    this.#ticked = undefined;
  }

  #tick(step: number): void {
    const input = this.inputs.at(step);
    if (this.world.waiting && input === NO_INPUT) return;
    this.#ticked = input;
    this.simulation.tickShortOfLoad(input);
  }

  /** Runs a step that is not confirmed. Gives false if it did what only a confirmed one may. */
  #try(step: number): boolean {
    try {
      this.#tick(step);
      const { ending, nextScene, scene } = this.world;
      if (!ending && nextScene === undefined) return true;
      // It will probably be wanted. If so, that is the time to hear of a failure.
      if (!ending && nextScene) scene.library.read(nextScene, scene).catch(() => {});
    } catch {
      // If the input was right, the tick throws again once it is confirmed.
    }
    this.#barrier = step;
    return false;
  }

  get #newest(): Mark {
    return this.#marks[this.#marks.length - 1];
  }

  #mark(hash?: string): Mark {
    const mark = { step: this.step, snapshot: new Snapshot(this.world, this.#spares.pop()), hash };
    this.#marks.push(mark);
    return mark;
  }

  /** A checkpoint is kept until the peers agree on it, so its buffer is not free. */
  #recycle({ snapshot, hash }: Mark): void {
    if (hash === undefined) this.#spares.push(snapshot);
  }
}
