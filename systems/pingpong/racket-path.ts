import type { World } from "tickloom";
import { Bounds } from "tickloom/components/ballistics";
import { Position, Velocity } from "tickloom/components/motion";
import { Racket } from "tickloom/components/pingpong";

/** A racket's course through this tick: steady, until it meets a wall. */
export interface RacketPath {
  readonly id: number;
  readonly left: number;
  readonly bottom: number;
  readonly width: number;
  readonly height: number;
  readonly velocity: number;
  /** Seconds into the tick. */
  readonly stopsAt: number;
}

export function racketPaths(world: World): RacketPath[] {
  const walls = world.resource(Bounds);
  return Array.from(world.query(Racket, Position, Velocity), (id) => {
    const { x, y } = world.get(id, Position);
    const { width, height } = world.get(id, Racket);
    const velocity = world.get(id, Velocity).x;
    const left = Math.max(walls.left, Math.min(walls.right - width, x));
    const room = velocity < 0 ? left - walls.left : walls.right - width - left;
    const stopsAt = velocity === 0 ? Infinity : Math.max(0, room / Math.abs(velocity));
    return { id, left, bottom: y, width, height, velocity, stopsAt };
  });
}

export function leftAt(path: RacketPath, seconds: number): number {
  return path.left + path.velocity * Math.min(seconds, path.stopsAt);
}

export function velocityAt(path: RacketPath, seconds: number): number {
  return seconds < path.stopsAt ? path.velocity : 0;
}
