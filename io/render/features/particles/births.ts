import type { ParticleEffect } from "tickloom/components/particles";

/** Groups and seeds are numbered modulo this, so that a 32-bit float holds them exactly. */
export const GROUP_NUMBERS = 1 << 24;
/** In periods. Keeps a rounding error from adding a group at the very end of a duration. */
const SLACK = 1e-6;
/** Seconds. Keeps the period of a rate that is nearly 0 within 32 bits. */
const LONGEST_PERIOD = 1e9;

/** Particles are born in groups at even intervals: a stream's of one each, and a burst's of many. */
export interface Cadence {
  readonly groupSize: number;
  /** Seconds, or 0 for a single group. */
  readonly period: number;
}

/** The groups of one source that may be alive. */
export interface Births {
  count: number;
  /** The number of the newest, and its age in seconds. */
  newest: number;
  age: number;
}

export function cadencesOf({ count, every = 0, rate }: ParticleEffect): Cadence[] {
  return [
    ...(rate > 0 ? [{ groupSize: 1, period: Math.min(1 / rate, LONGEST_PERIOD) }] : []),
    ...(count > 0 ? [{ groupSize: count, period: every }] : []),
  ];
}

/** Fills `births`, for a source that began `age` seconds ago and bears for `duration`. */
export function findBirths(
  births: Births,
  period: number,
  life: number,
  age: number,
  duration: number,
): void {
  const last = period > 0 ? Math.max(0, Math.ceil(duration / period - SLACK) - 1) : 0;
  const newest = period > 0 ? Math.min(last, Math.floor(age / period)) : 0;
  births.newest = newest % GROUP_NUMBERS;
  births.age = Math.max(0, age - newest * period);
  const left = life - births.age;
  births.count = left > 0 ? Math.min(newest + 1, Math.ceil(left / period)) : 0;
}
