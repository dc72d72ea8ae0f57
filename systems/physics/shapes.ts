import type { World } from "tickloom";
import { BodyType, PhysicsShape, RigidBody, ShapeKind } from "tickloom/components/physics";
import { SHAPE } from "./fields.ts";
import { type Geometry, geometryOf, pointsDigest, scaleOf } from "./geometry.ts";
import { SHAPELESS } from "./mass.ts";
import { LARGEST_NUMBER } from "./mirror.ts";
import { type Placement, placementOf } from "./placement.ts";
import { type Rapier, rapier } from "./rapier.ts";
import type { ShapeLink, Space } from "./space.ts";

const OFFSET = SHAPE.bits(PhysicsShape, "offsetX", "offsetY", "angle");

/** Tells Rapier of every shape that has come, gone, moved or changed, in order of id. */
export function giveShapes(world: World, space: Space): void {
  const { shapes, bodies } = space;
  const ids = world.query(PhysicsShape);
  const columns = SHAPE.columnsIn(world);
  const { kind } = world.columns(PhysicsShape);
  for (const link of shapes.stale(world, ids)) space.removeShape(link);
  const changes = shapes.changes(columns, ids);
  const isSettled = space.reshaped.size === 0;
  for (let index = 0; index < ids.length; index++) {
    const id = ids[index];
    // Nothing but its own fields can change the shape that an old body has on itself.
    const isOwn = id < bodies.serials.length && bodies.serials[id] !== 0;
    const isPlain = isOwn && kind[id] < ShapeKind.polygon;
    if (changes[index] === 0 && isPlain && (isSettled || !space.reshaped.has(id))) continue;
    if (changes[index] !== 0) SHAPE.check(world, columns, id, changes[index]);
    giveShape(world, space, id, changes[index]);
    if (changes[index] !== 0) shapes.keep(columns, id);
  }
  weighReshaped(space);
}

function giveShape(world: World, space: Space, id: number, changes: number): void {
  const link = space.shapes.byId.get(id);
  const points = pointsDigest(world, id);
  const placement = placementOf(world, id);
  const { body, isAbsent, x, y, angle } = placement;
  if (!isAbsent && link?.body === body && link.points === points && (changes & ~OFFSET) === 0) {
    if (link.x !== x || link.y !== y || link.angle !== angle) move(world, space, link, placement);
    return;
  }
  if (link) space.removeShape(link);
  if (isAbsent) return;
  const { handle } = make(world, space, id, placement);
  const party = partyOf(world, id, body);
  const [serial, partySerial] = [world.serials[id], world.serials[party]];
  space.shapes.add({ id, serial, handle, body, x, y, angle, points, party, partySerial });
  space.reshaped.add(body);
}

/** The entity that contacts and queries name for a shape. */
export function partyOf(world: World, id: number, body: number): number {
  return body === 0 || world.columns(PhysicsShape).sensor[id] === 1 ? id : body;
}

/** A shape's layers and mask, as Rapier packs them. */
export function groupsOf(world: World, id: number): Rapier.InteractionGroups {
  const { layers, mask } = world.columns(PhysicsShape);
  return layers[id] * 0x1_0000 + mask[id];
}

function make(world: World, space: Space, id: number, placement: Placement): Rapier.Collider {
  const { kind, density, friction, restitution, sensor } = world.columns(PhysicsShape);
  const { ActiveCollisionTypes, ActiveEvents, CoefficientCombineRule } = rapier;
  const { body } = placement;
  const geometry = geometryOf(world, id);
  const { x, y, angle } = inMetres(world, id, placement, geometry);
  const description = new rapier.ColliderDesc(geometry.whole)
    .setTranslation(x, y)
    .setRotation(angle)
    .setDensity(sensor[id] ? 0 : density[id])
    .setFriction(friction[id])
    .setRestitution(restitution[id])
    .setRestitutionCombineRule(CoefficientCombineRule.Max)
    .setSensor(sensor[id] === 1)
    .setCollisionGroups(groupsOf(world, id))
    .setActiveEvents(ActiveEvents.COLLISION_EVENTS);
  // Rapier gives a chain no mass, and only estimates a capsule's inertia.
  if (kind[id] > ShapeKind.circle && !sensor[id]) {
    const { mass, inertia, ...centre } = geometry.mass;
    description.setMassProperties(mass * density[id], centre, inertia * density[id]);
  }
  if (body !== 0 && world.columns(RigidBody).type[body] === BodyType.kinematic) {
    const { DEFAULT, KINEMATIC_FIXED, KINEMATIC_KINEMATIC } = ActiveCollisionTypes;
    description.setActiveCollisionTypes(DEFAULT | KINEMATIC_FIXED | KINEMATIC_KINEMATIC);
  }
  return space.solver.createCollider(description, body === 0 ? undefined : space.bodyOf(body));
}

function move(world: World, space: Space, link: ShapeLink, placement: Placement): void {
  const collider = space.solver.getCollider(link.handle);
  const { x, y, angle } = inMetres(world, link.id, placement, geometryOf(world, link.id));
  if (link.body === 0) {
    collider.setTranslation({ x, y });
    collider.setRotation(angle);
  } else {
    collider.setTranslationWrtParent({ x, y });
    collider.setRotationWrtParent(angle);
    space.reshaped.add(link.body);
  }
  [link.x, link.y, link.angle] = [placement.x, placement.y, placement.angle];
}

function inMetres(world: World, id: number, { x, y, angle }: Placement, geometry: Geometry) {
  if (![x, y, angle].every((value) => Math.abs(value) <= LARGEST_NUMBER)) {
    throw new Error(
      `Physics cannot use ${world.describe(id)}: its Position, Rotation or Parent puts it at (${x}, ${y}), turned by ${angle}.`,
    );
  }
  const scale = scaleOf(world);
  return { x: x / scale, y: y / scale, angle: angle + geometry.angle };
}

/** Nothing can move a body that has no mass, so one with no solid shape is given some. */
function weighReshaped(space: Space): void {
  for (const id of [...space.reshaped].sort((a, b) => a - b)) {
    const body = space.bodies.byId.has(id) ? space.bodyOf(id) : undefined;
    if (!body?.isDynamic()) continue;
    const colliders = Array.from({ length: body.numColliders() }, (_, at) => body.collider(at));
    const { mass, inertia, ...centre } = SHAPELESS;
    const share = colliders.every((collider) => collider.isSensor()) ? 1 : 0;
    body.setAdditionalMassProperties(share * mass, centre, share * inertia, false);
    body.recomputeMassPropertiesFromColliders();
  }
  space.reshaped.clear();
}
