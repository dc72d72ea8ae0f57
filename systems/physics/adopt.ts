import { type Component, defineSystem, Not, type World } from "tickloom";
import { Parent } from "tickloom/components/hierarchy";
import { Position, Rotation, Velocity } from "tickloom/components/motion";
import { BodyType, Character, Joint, PhysicsShape, RigidBody } from "tickloom/components/physics";
import { foreseenPoseOf, parentOf, placementOf } from "./placement.ts";

const NEEDED = [Position, Rotation, Velocity].map((component: Component) => ({
  component,
  lacking: Not(component),
}));
const NO_BODY = Not(RigidBody);

/** Gives bodies the components that they need, so that a scene need write only what matters. */
export const completeBodies = defineSystem({
  name: "completeBodies",
  run(world) {
    for (const id of world.query(Character, NO_BODY)) {
      world.add(id, RigidBody, { type: "kinematic" });
    }
    fixJoinedShapes(world);
    for (const { component, lacking } of NEEDED) {
      for (const id of world.query(RigidBody, lacking)) world.add(id, component);
    }
    freeChildren(world);
  },
});

/** Rapier joins only bodies, so a lone shape becomes one when a joint names it. */
function fixJoinedShapes(world: World): void {
  const joints = world.query(Joint);
  if (joints.length === 0) return;
  const { a, b } = world.columns(Joint);
  const fix = (id: number) => {
    if (isLoneShape(world, id)) world.add(id, RigidBody, { type: "fixed" });
  };
  for (const id of joints) {
    fix(a.get(id));
    fix(b.get(id));
  }
}

export function isLoneShape(world: World, id: number): boolean {
  if (id === 0 || world.has(id, RigidBody) || !world.has(id, PhysicsShape)) return false;
  return placementOf(world, id).body === 0;
}

/** The hierarchy and the solver cannot both place a child, so one that moves itself leaves the first. */
function freeChildren(world: World): void {
  const children = world.query(RigidBody, Parent);
  if (children.length === 0) return;
  const { type } = world.columns(RigidBody);
  const freed = [...children]
    .filter((id) => type[id] === BodyType.dynamic || world.has(id, Character))
    .map((id) => ({ id, owner: parentOf(world, id), ...foreseenPoseOf(world, id) }));
  for (const { id, owner, x, y, angle } of freed) {
    if (owner === 0) continue;
    world.remove(id, Parent);
    world.set(id, RigidBody, { owner });
    // A parent with no place only groups its children.
    if (!world.has(owner, Position)) continue;
    world.set(id, Position, { x, y });
    world.set(id, Rotation, { angle });
  }
}
