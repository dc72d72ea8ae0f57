import type { World } from "tickloom";
import { Parent } from "tickloom/components/hierarchy";
import { Velocity } from "tickloom/components/motion";
import { Character, PhysicsShape, RigidBody } from "tickloom/components/physics";
import { geometryOf, scaleOf } from "./geometry.ts";
import { type Mass, SHAPELESS, together } from "./mass.ts";
import { placementOf, pointFrom, poseOf } from "./placement.ts";
import type { Point } from "./query-types.ts";

/** A body's mass in kilograms: the area of each of its solid shapes, in metres, times its density. */
export function massOf(world: World, id: number): number {
  demandBody(world, id, "massOf");
  return weigh(world, id).mass;
}

/**
 * A blow, which changes `Velocity` at once by `impulse` over the mass. If it lands `at` a place in
 * the world, it may set the body spinning too. It moves only dynamic bodies and characters.
 */
export function applyImpulse(world: World, id: number, impulse: Point, at?: Point): void {
  const numbers = [impulse.x, impulse.y, at?.x ?? 0, at?.y ?? 0];
  const turns = isDynamic(world, id, "applyImpulse", numbers);
  if (!turns && !world.has(id, Character)) return;
  const weight = weigh(world, id);
  world.add(id, Velocity);
  const velocity = world.get(id, Velocity);
  velocity.x += impulse.x / weight.mass;
  velocity.y += impulse.y / weight.mass;
  if (at && turns) addSpin(world, id, weight, turnOf(world, id, weight, impulse, at));
}

/** A twist, which changes `spin` at once. Above 0 it is anticlockwise. */
export function applyAngularImpulse(world: World, id: number, impulse: number): void {
  if (isDynamic(world, id, "applyAngularImpulse", [impulse])) {
    addSpin(world, id, weigh(world, id), impulse);
  }
}

/** Pushes a dynamic body all through this tick: on its centre of mass, or `at` a place in the world. */
export function applyForce(world: World, id: number, force: Point, at?: Point): void {
  if (!isDynamic(world, id, "applyForce", [force.x, force.y, at?.x ?? 0, at?.y ?? 0])) return;
  const body = world.get(id, RigidBody);
  body.forceX += force.x;
  body.forceY += force.y;
  if (at) body.torque += turnOf(world, id, weigh(world, id), force, at);
}

/** Turns a dynamic body all through this tick. Above 0 it is anticlockwise. */
export function applyTorque(world: World, id: number, torque: number): void {
  if (isDynamic(world, id, "applyTorque", [torque])) world.get(id, RigidBody).torque += torque;
}

function demandBody(world: World, id: number, call: string): void {
  if (!world.alive(id)) throw new Error(`${call}: entity ${id} is not alive.`);
  if (world.has(id, RigidBody) || world.has(id, PhysicsShape)) return;
  throw new Error(`${call}: ${world.describe(id)} has no RigidBody.`);
}

/** A wall may be among what a query finds, so pushing one is no error. */
function isDynamic(world: World, id: number, call: string, numbers: number[]): boolean {
  demandBody(world, id, call);
  const bad = numbers.findIndex((value) => !Number.isFinite(value));
  if (bad !== -1) throw new Error(`${call} was given ${numbers[bad]} for ${world.describe(id)}.`);
  return world.has(id, RigidBody) && world.get(id, RigidBody).type === "dynamic";
}

/** How much a push at a place turns the body about its centre of mass. */
function turnOf(world: World, id: number, weight: Mass, push: Point, at: Point): number {
  const scale = scaleOf(world);
  const centre = pointFrom(poseOf(world, id), weight.x * scale, weight.y * scale);
  return (at.x - centre.x) * push.y - (at.y - centre.y) * push.x;
}

function addSpin(world: World, id: number, { inertia }: Mass, impulse: number): void {
  const body = world.get(id, RigidBody);
  const scale = scaleOf(world);
  if (!body.lockRotation) body.spin += impulse / (inertia * scale * scale);
}

/** From the components, since Rapier may not have been given the body yet. */
function weigh(world: World, body: number): Mass {
  const { density, sensor } = world.columns(PhysicsShape);
  const scale = scaleOf(world);
  const parts = shapesUnder(world, body)
    .filter((id) => sensor[id] === 0 && (id === body || world.active(id)))
    .map((id): Mass => {
      const { mass, inertia, x, y } = geometryOf(world, id).mass;
      const place = placementOf(world, id);
      const frame = { x: place.x / scale, y: place.y / scale, angle: place.angle };
      return {
        mass: mass * density[id],
        inertia: inertia * density[id],
        ...pointFrom(frame, x, y),
      };
    });
  return parts.length > 0 ? together(parts) : SHAPELESS;
}

/** The shapes of an entity and of its descendants, short of those that are bodies themselves. */
export function shapesUnder(world: World, top: number): number[] {
  const family = new Set([top]);
  for (const id of family) {
    for (const child of world.referrers(id, Parent, "entity")) {
      if (!world.has(child, RigidBody)) family.add(child);
    }
  }
  return [...family].filter((id) => world.has(id, PhysicsShape));
}
