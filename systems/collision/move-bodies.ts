import { type IdList, Not, type World } from "tickloom";
import { Body, Collider, IsStatic, Response } from "tickloom/components/collision";
import { Position, Velocity } from "tickloom/components/motion";
import { Bounds } from "./bounds.ts";
import { moveAttachedSolids } from "./children.ts";
import { isDense, spanOf } from "./id-span.ts";
import { BodyMover } from "./mover.ts";
import { longestStackRide, moveStacks } from "./stacks.ts";
import { Motion, TickWorkspace } from "./workspace.ts";

const MOVING = Not(IsStatic);
/** From this many bodies on, it is quicker to begin all their paths at once, if they lie close. */
const CROWD = 128;
const bounds = new Bounds();

/** Bodies that nothing stops go first, so that the others meet them where they end up. */
export function moveBodies(world: World, colliders: IdList): void {
  const { motion } = world.cache(TickWorkspace);
  const bodies = world.query(Position, Velocity, Collider, Body, MOVING);
  if (bodies.length === 0) return;
  const waiting = moveFreeBodies(world, bodies);
  moveAttachedSolids(world);
  if (waiting === 0) return;
  const stackRide = longestStackRide(world, bodies);
  fileMovingSolids(world, colliders, stackRide);
  if (stackRide > 0) moveStacks(world, colliders);
  const mover = world.cache(BodyMover);
  for (const id of bodies) if (motion[id] === Motion.waiting) mover.move(id);
}

/** Gives the number of bodies that are left to move. */
function moveFreeBodies(world: World, bodies: IdList): number {
  const { shapes, paths, motion, driver } = world.cache(TickWorkspace);
  const { x, y } = world.columns(Position);
  const { x: speedX, y: speedY } = world.columns(Velocity);
  const { trigger } = world.columns(Collider);
  const { response, gravity } = world.columns(Body);
  const { deltaTime } = world;
  const { free } = Motion;
  const isCrowd = bodies.length >= CROWD && isDense(bodies.length, bodies);
  if (isCrowd) paths.beginAllStraight(bodies[0], bodies[0] + spanOf(bodies));
  let waiting = 0;
  for (let index = 0; index < bodies.length; index++) {
    const id = bodies[index];
    const isSolid = trigger[id] === 0;
    const isStoppable = isSolid && response[id] !== Response.push;
    // No sweep makes sense of a body that is nowhere, or infinitely fast.
    if (isStoppable && Number.isFinite(shapes.skin(id) + speedX[id] + speedY[id])) {
      motion[id] = Motion.waiting;
      waiting++;
      continue;
    }
    motion[id] = free;
    if (isSolid) driver[id] = id;
    if (!isCrowd) paths.beginStraight(id);
    speedY[id] -= gravity[id] * deltaTime;
    x[id] += speedX[id] * deltaTime;
    y[id] += speedY[id] * deltaTime;
  }
  return waiting;
}

/** `ride` is how far a body may be carried in a stack. */
export function fileMovingSolids(world: World, colliders: IdList, ride = 0): void {
  const { shapes, paths, motion } = world.cache(TickWorkspace);
  const grid = world.cache(BodyMover).near.movingSolids;
  const velocity = world.columns(Velocity);
  const { trigger, layers, mask } = world.columns(Collider);
  const { gravity } = world.columns(Body);
  const { deltaTime } = world;
  grid.clear();
  for (const id of colliders) {
    if (trigger[id] === 1) continue;
    if (motion[id] === Motion.free) paths.bound(paths.of(id), bounds);
    else shapes.bound(id, bounds);
    if (motion[id] === Motion.waiting) {
      const speedY = velocity.y[id] - gravity[id] * deltaTime;
      bounds.pad(Math.sqrt(velocity.x[id] * velocity.x[id] + speedY * speedY) * deltaTime + ride);
    }
    grid.add(id, bounds, layers[id], mask[id]);
  }
  grid.build();
}
