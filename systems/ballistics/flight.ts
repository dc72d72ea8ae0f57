import { MOST_IMPACTS, roundTrip, settles, timeToReach } from "./parabola.ts";

/** A body's motion along one axis, between two walls. */
export interface Flight {
  position: number;
  velocity: number;
  acceleration: number;
  /** The lowest and highest positions of its centre: infinite for an open side. */
  low: number;
  high: number;
  restitution: number;
}

/**
 * Moves a flight on by `seconds`, along its parabola and through each impact at its exact time.
 * A body outside the walls starts from the nearer one; one with no room stays between them.
 */
export function fly(flight: Flight, seconds: number): void {
  const { acceleration, low, high, restitution } = flight;
  if (low >= high) {
    flight.position = (low + high) / 2;
    flight.velocity = 0;
    return;
  }
  let position = Math.min(Math.max(flight.position, low), high);
  let { velocity } = flight;
  let left = seconds;
  for (let impacts = 1; left > 0; impacts++) {
    const toLow = timeToReach(position - low, -velocity, -acceleration);
    const toHigh = timeToReach(high - position, velocity, acceleration);
    const toWall = Math.min(toLow, toHigh);
    if (toWall <= left) {
      const side = toLow < toHigh ? -1 : 1;
      const pull = side * acceleration;
      const speed = restitution * Math.abs(velocity + acceleration * toWall);
      position = side < 0 ? low : high;
      velocity = -side * speed;
      left -= toWall;
      if (settles(position, speed, pull, restitution, left)) {
        velocity = 0;
        break;
      }
      if (impacts === MOST_IMPACTS) break;
      // An elastic body's path repeats, so whole round trips are skipped, however many.
      if (restitution === 1 && impacts > 1) left %= roundTrip(high - low, speed, pull);
    } else {
      position += (velocity + (acceleration * left) / 2) * left;
      velocity += acceleration * left;
      break;
    }
  }
  flight.position = Math.min(Math.max(position, low), high);
  flight.velocity = velocity;
}
