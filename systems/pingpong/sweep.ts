import { timeToReach } from "tickloom/systems/ballistics";
import { firstFall } from "./roots.ts";

/** A ball that is inside a surface by less than this share of its radius is on it. */
const SKIN = 1e-6;

/** Motion along one axis. */
export interface Motion {
  position: number;
  velocity: number;
  readonly acceleration: number;
}

export interface Body {
  readonly x: Motion;
  readonly y: Motion;
  readonly radius: number;
}

/** When a body meets a surface, and the direction in which the surface faces there. */
export interface Touch {
  readonly after: number;
  readonly normalX: number;
  readonly normalY: number;
  /** How far inside the surface the body already is. */
  readonly depth: number;
}

export function positionAfter({ position, velocity, acceleration }: Motion, seconds: number) {
  return position + (velocity + (acceleration * seconds) / 2) * seconds;
}

export function furthestMove(velocity: number, acceleration: number, seconds: number): number {
  return (Math.abs(velocity) + (Math.abs(acceleration) * seconds) / 2) * seconds;
}

/** Seconds until `motion` reaches `wall`, which faces the direction `facing` (1 or -1). */
export function timeToWall(motion: Motion, wall: number, facing: number): number {
  const gap = Math.max(0, facing * (motion.position - wall));
  return timeToReach(gap, -facing * motion.velocity, -facing * motion.acceleration);
}

export function earlier<T extends Touch>(first: T | undefined, second: T | undefined) {
  return !first || (second && second.after < first.after) ? second : first;
}

/**
 * The first touch, within `seconds`, of a ball on its parabola and a box that stands still with
 * its lower-left corner at the origin. The centre meets the box grown by the radius: four flat
 * faces, and four round corners.
 */
export function sweepBox(ball: Body, width: number, height: number, seconds: number) {
  const { x, y, radius } = ball;
  if (!comesNear(x, width, radius, seconds) || !comesNear(y, height, radius, seconds)) return;
  const outX = x.position - Math.max(0, Math.min(width, x.position));
  const outY = y.position - Math.max(0, Math.min(height, y.position));
  const distance = Math.sqrt(outX * outX + outY * outY);
  // With its centre inside, a ball has no side to bounce back to, and falls on through.
  if (distance === 0) return;
  // Rounding to 32 bits can leave a ball just inside, where a sweep would not see the surface.
  if (distance < radius * (1 - SKIN)) {
    const depth = radius - distance;
    return { after: 0, normalX: outX / distance, normalY: outY / distance, depth };
  }

  let first: Touch | undefined;
  for (const facing of [1, -1]) {
    const side = facing > 0 ? width : 0;
    const level = facing > 0 ? height : 0;
    const toLevel = timeToFace(y, level, facing, radius, x, width);
    const toSide = timeToFace(x, side, facing, radius, y, height);
    first = earlier(first, { after: toLevel, normalX: 0, normalY: facing, depth: 0 });
    first = earlier(first, { after: toSide, normalX: facing, normalY: 0, depth: 0 });
    first = earlier(first, sweepCorner(ball, side, height, seconds));
    first = earlier(first, sweepCorner(ball, side, 0, seconds));
  }
  return first && first.after <= seconds ? first : undefined;
}

function comesNear(motion: Motion, size: number, radius: number, seconds: number): boolean {
  const { position, velocity, acceleration } = motion;
  const reach = radius + furthestMove(velocity, acceleration, seconds);
  return position >= -reach && position <= size + reach;
}

/** Like `timeToWall`, for a face that runs from 0 to `length` along the other axis. */
function timeToFace(
  toward: Motion,
  face: number,
  facing: number,
  radius: number,
  along: Motion,
  length: number,
): number {
  // A ball behind the face's line may still rise past it and come down on it, so its gap is negative.
  const gap = facing * (toward.position - face) - radius;
  const isOnFace = gap < 0 && gap > -SKIN * radius;
  const speed = -facing * toward.velocity;
  const time = timeToReach(isOnFace ? 0 : gap, speed, -facing * toward.acceleration);
  if (!(time >= 0 && time < Infinity)) return Infinity;
  const place = positionAfter(along, time);
  return place >= 0 && place <= length ? time : Infinity;
}

/** The squared distance from a parabola to a point is a quartic in time. */
function sweepCorner(ball: Body, cornerX: number, cornerY: number, seconds: number) {
  const alongY = squaredGap(ball.y, cornerY);
  const clearance = squaredGap(ball.x, cornerX).map((term, power) => term + alongY[power]);
  clearance[0] = Math.max(0, clearance[0] - ball.radius * ball.radius);
  const after = firstFall(clearance, seconds);
  if (after === Infinity) return undefined;
  const outX = positionAfter(ball.x, after) - cornerX;
  const outY = positionAfter(ball.y, after) - cornerY;
  const distance = Math.sqrt(outX * outX + outY * outY);
  return { after, normalX: outX / distance, normalY: outY / distance, depth: 0 };
}

function squaredGap({ position, velocity: v, acceleration: a }: Motion, point: number): number[] {
  const gap = position - point;
  return [gap * gap, 2 * gap * v, v * v + gap * a, v * a, (a * a) / 4];
}
