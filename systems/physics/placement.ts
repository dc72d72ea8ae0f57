import { cos, sin, type World } from "tickloom";
import { Parent } from "tickloom/components/hierarchy";
import { Position, Rotation, Scale } from "tickloom/components/motion";
import { PhysicsShape, RigidBody } from "tickloom/components/physics";
import type { Point } from "./query-types.ts";

const MOST_ANCESTORS = 256;

/** A place and a direction. */
export interface Pose extends Point {
  readonly angle: number;
}

/** Where a shape lies on its body, or in the world if `body` is 0. */
export interface Placement extends Pose {
  readonly body: number;
  /** Set if its body is disabled, or if an ancestor has been despawned in this tick. */
  readonly isAbsent: boolean;
}

const AT_ORIGIN: Pose = { x: 0, y: 0, angle: 0 };

/** A point that is given in `frame`, in the terms that the frame itself is given in. */
export function pointFrom(frame: Pose, x: number, y: number): Point {
  if (frame.angle === 0 || (x === 0 && y === 0)) return { x: frame.x + x, y: frame.y + y };
  const cosine = cos(frame.angle);
  const sine = sin(frame.angle);
  return { x: frame.x + x * cosine - y * sine, y: frame.y + x * sine + y * cosine };
}

/** The opposite of `pointFrom`. */
export function pointIn(frame: Pose, { x, y }: Point): Point {
  return pointFrom({ x: 0, y: 0, angle: -frame.angle }, x - frame.x, y - frame.y);
}

function poseFrom(frame: Pose, x: number, y: number, angle: number): Pose {
  const point = pointFrom(frame, x, y);
  return { x: point.x, y: point.y, angle: frame.angle + angle };
}

/** The entity's `Position` and `Rotation`, either of which it may lack. */
export function poseOf(world: World, id: number): Pose {
  const { x, y } = world.columns(Position);
  const angle = world.has(id, Rotation) ? world.columns(Rotation).angle[id] : 0;
  return world.has(id, Position) ? { x: x[id], y: y[id], angle } : { x: 0, y: 0, angle };
}

export function parentOf(world: World, id: number): number {
  return world.has(id, Parent) ? world.columns(Parent).entity.get(id) : 0;
}

/** Worked out from `Parent`, since a child's `Position` is not written until the tick ends. */
export function placementOf(world: World, id: number): Placement {
  const { offsetX, offsetY, angle } = world.columns(PhysicsShape);
  if (world.has(id, RigidBody)) {
    return { body: id, isAbsent: false, x: offsetX[id], y: offsetY[id], angle: angle[id] };
  }
  if (!world.has(id, Parent)) {
    const pose = poseFrom(poseOf(world, id), offsetX[id], offsetY[id], angle[id]);
    return { body: 0, isAbsent: false, x: pose.x, y: pose.y, angle: pose.angle };
  }
  const local = world.columns(Parent);
  const parent = local.entity.get(id);
  // A map has thousands of these, and each is placed in every tick.
  if (world.has(parent, RigidBody) && !world.has(parent, Scale) && local.angle[id] === 0) {
    const x = local.x[id] + offsetX[id];
    const y = local.y[id] + offsetY[id];
    return { body: parent, isAbsent: !world.active(parent), x, y, angle: angle[id] };
  }
  const line = lineFrom(world, id, (ancestor) => world.has(ancestor, RigidBody));
  const body = world.has(line[0], RigidBody) ? line[0] : 0;
  const frame = descend(world, line, body ? "on the top" : "in the world");
  const { x, y } = pointFrom(frame, offsetX[id], offsetY[id]);
  const isOrphan = world.has(line[0], Parent) && local.entity.hasLapsed(line[0]);
  const isAbsent = body ? !world.active(body) : isOrphan;
  return { body, isAbsent, x, y, angle: frame.angle + angle[id] };
}

/** Where a shape lies in the world. */
export function inWorld(world: World, { body, x, y, angle }: Placement): Pose {
  return poseFrom(body ? poseOf(world, body) : AT_ORIGIN, x, y, angle);
}

/** Where the hierarchy would put a child now. */
export function foreseenPoseOf(world: World, id: number): Pose {
  const line = lineFrom(world, id, () => false);
  return descend(world, line, "in the world");
}

/** The entity and its ancestors, from the top or from the nearest that `isTop`. */
function lineFrom(world: World, id: number, isTop: (ancestor: number) => boolean): number[] {
  const line = [id];
  for (let top = id; !isTop(top) && parentOf(world, top) !== 0; line.push(top)) {
    top = parentOf(world, top);
    if (line.length > MOST_ANCESTORS) {
      throw new Error(
        `The parents of ${world.describe(id)} form a cycle, or a chain of more than ${MOST_ANCESTORS}.`,
      );
    }
  }
  return line.reverse();
}

/** Where the last of a line of descent lies. */
function descend(
  world: World,
  line: readonly number[],
  where: "on the top" | "in the world",
): Pose {
  const local = world.columns(Parent);
  const hasScale = world.has(line[0], Scale);
  let scaleX = hasScale ? world.columns(Scale).x[line[0]] : 1;
  let scaleY = hasScale ? world.columns(Scale).y[line[0]] : 1;
  let pose = where === "in the world" ? poseOf(world, line[0]) : AT_ORIGIN;
  for (let depth = 1; depth < line.length; depth++) {
    const id = line[depth];
    // In a mirror, turns go the other way.
    const angle = scaleX * scaleY < 0 ? -local.angle[id] : local.angle[id];
    pose = poseFrom(pose, local.x[id] * scaleX, local.y[id] * scaleY, angle);
    // A parent with no place only groups its children.
    const isFree = world.has(id, Position) && !world.has(line[depth - 1], Position);
    if (isFree && where === "in the world") pose = { ...poseOf(world, id), angle: pose.angle };
    scaleX *= local.scaleX[id];
    scaleY *= local.scaleY[id];
  }
  return pose;
}
