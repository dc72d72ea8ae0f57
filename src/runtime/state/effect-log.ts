import { quote } from "../../text/suggest.ts";
import type { World } from "../world.ts";
import type { StatePart } from "./state-part.ts";
import { defineTransientPart } from "./transient-part.ts";

/** A log shorter than this is not worth clearing of the effects that are over. */
const SHORT_LOG = 64;
/** Roughly what one entry takes, for a history's budget. */
const BYTES_PER_ENTRY = 150;

/** One entry of an effect log. It never changes. */
export interface LoggedEffect<Values> {
  /** The tick that set it off. */
  readonly tick: number;
  /** The last tick at which it may show. */
  readonly lastTick: number;
  /** A whole number below 2^32 to vary its look by, the same each time that the tick is run. */
  readonly seed: number;
  /** What it was logged with, such as its place. */
  readonly values: Readonly<Values>;
}

/** Entries are only ever appended, so a snapshot shares the array and notes its length. */
interface SavedLog<Values> {
  readonly entries: readonly LoggedEffect<Values>[];
  readonly length: number;
  readonly added: number;
  readonly sweepAt: number;
}

/** The effects of one kind that were set off lately, as `world.part` gives them. */
export class EffectLog<Values> {
  #entries: LoggedEffect<Values>[] = [];
  /** In the tick of the last entry. Seeds count from there, so they owe nothing to earlier ticks. */
  #added = 0;
  /** The length at which to drop the entries that are over. */
  #sweepAt = SHORT_LOG;

  /** @internal */
  constructor(
    private readonly world: World,
    private readonly capacity: number,
  ) {}

  /** Sets off an effect that shows for `seconds`. The log keeps `values`, so leave them unchanged. */
  add(seconds: number, values: Values): void {
    const { world } = this;
    world.demandWritable();
    if (!(seconds >= 0)) {
      throw new Error(`An effect lasts 0 seconds or more, not ${quote(seconds)}.`);
    }
    const { tick } = world;
    if (this.#entries.at(-1)?.tick !== tick) this.#added = 0;
    if (this.#entries.length >= this.#sweepAt) this.#sweep();
    const lastTick = tick + Math.ceil(seconds * world.scene.tickRate);
    this.#entries.push({ tick, lastTick, seed: scramble(tick, this.#added++), values });
  }

  /** The effects that may show at the present tick, oldest first, in a new array. */
  current(): LoggedEffect<Values>[] {
    const { tick } = this.world;
    return this.#entries.filter(({ lastTick }) => lastTick >= tick).slice(-this.capacity);
  }

  /** @internal */
  save(): SavedLog<Values> {
    const entries = this.#entries;
    return { entries, length: entries.length, added: this.#added, sweepAt: this.#sweepAt };
  }

  /** @internal */
  load({ entries, length, added, sweepAt }: SavedLog<Values>): void {
    this.#entries = entries.slice(0, length);
    this.#added = added;
    this.#sweepAt = sweepAt;
  }

  #sweep(): void {
    this.#entries = this.current();
    this.#sweepAt = SHORT_LOG + 2 * this.#entries.length;
  }
}

/**
 * For a plugin's `stateParts`: a log of effects that only the eye sees, such as sparks or flashes.
 * It is rewound, but neither hashed nor saved. Past `capacity` effects at once, the oldest give way.
 */
export function defineEffectLog<Values>(
  name: string,
  { capacity = 4096 }: { readonly capacity?: number } = {},
): StatePart<EffectLog<Values>> {
  if (!Number.isSafeInteger(capacity) || capacity < 1) {
    throw new Error(
      `The effect log "${name}": a capacity is a whole number from 1 up, not ${quote(capacity)}.`,
    );
  }
  return defineTransientPart({
    name,
    create: (world) => new EffectLog<Values>(world, capacity),
    save: (log) => log.save(),
    restore: (log, saved) => log.load(saved),
    byteLength: ({ length }) => length * BYTES_PER_ENTRY,
  });
}

/**
 * The age, in a frame with this `alpha`, of what began in `tick`. It is 0 as the picture starts to
 * move into that tick. Whole ticks are subtracted first, so it is as exact after a year as at the start.
 */
export function secondsSince(world: World, tick: number, alpha = 1): number {
  return (world.tick - tick + alpha) * world.deltaTime;
}

function scramble(tick: number, count: number): number {
  let bits = Math.imul(tick, 0x9e3779b1) ^ Math.imul(count + 1, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return (bits ^ (bits >>> 16)) >>> 0;
}
