/** Impacts on one axis that a flight works out. After those the body waits at the wall. */
export const MOST_IMPACTS = 64;

/** A few steps of a 32-bit float, as a share of its value. */
const POSITION_GRAIN = 5e-7;

/** Multiplying by this splits a double after its first 16 bits. */
const SPLITTER = 137_438_953_473;

/**
 * Gravity, moved by less than 0.002% so that a tick's gain in velocity has only 16 bits. Adding that
 * to a 32-bit float is exact; a longer one rounds the same way at every bounce, and leaks energy.
 */
export function evenGravity(gravity: number, tickSeconds: number): number {
  const gain = gravity * tickSeconds;
  const spread = gain * SPLITTER;
  return (spread - (spread - gain)) / tickSeconds;
}

/**
 * Seconds until a body first meets a wall that is `gap` ahead, or Infinity if it never does.
 * `speed` and `pull`, its acceleration, are positive toward that wall.
 */
export function timeToReach(gap: number, speed: number, pull: number): number {
  if (gap === Infinity || (speed <= 0 && pull <= 0)) return Infinity;
  const arrivalSquared = speed * speed + 2 * pull * gap;
  if (arrivalSquared < 0) return Infinity;
  const arrival = Math.sqrt(arrivalSquared);
  // Two forms of one root, each free of cancellation on its own side.
  return speed > 0 ? (2 * gap) / (speed + arrival) : (arrival - speed) / pull;
}

/** Seconds until an elastic body is back at the wall that it leaves. `pull` is toward that wall. */
export function roundTrip(width: number, speed: number, pull: number): number {
  const crossing = timeToReach(width, speed, -pull);
  if (crossing < Infinity) return 2 * crossing;
  return pull > 0 ? (2 * speed) / pull : Infinity;
}

/** Whether a body that leaves `wall` at `speed` has stopped bouncing within `seconds`. */
export function settles(
  wall: number,
  speed: number,
  pull: number,
  restitution: number,
  seconds: number,
): boolean {
  if (speed === 0) return pull >= 0;
  if (restitution >= 1) return false;
  // Its ever shorter hops take a finite time in all: a geometric series.
  if (2 * speed <= seconds * pull * (1 - restitution)) return true;
  // Rounding would keep a hop alive for ever if it were too low for a position to show.
  return speed * speed < 2 * pull * Math.abs(wall) * POSITION_GRAIN;
}
