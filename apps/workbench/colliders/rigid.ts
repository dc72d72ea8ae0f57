import type { World } from "tickloom";
import { PhysicsShape } from "tickloom/components/physics";
import type { Outlines, ShapeOutline } from "tickloom/systems/physics";
import type { Diagram, Shape } from "./diagram.ts";

/** Fetched for the first scene that has the plugin, which has brought that code already. */
let outlinesOf: ((world: World) => Outlines) | undefined;

/** Adds the shapes, joints and contacts of the physics plugin. */
export function addRigidBodies(diagram: Diagram, world: World): void {
  if (world.scene.catalogue.components.get(PhysicsShape.name) !== PhysicsShape) return;
  if (!outlinesOf) {
    void import("tickloom/systems/physics").then((physics) => {
      outlinesOf = physics.outlinesOf;
    });
    return;
  }
  const { shapes, joints, contacts } = outlinesOf(world);
  for (const shape of shapes) {
    const [x, y] = [0, 1].map((axis) => shape.points.filter((_, index) => index % 2 === axis));
    if (!diagram.admits(Math.min(...x), Math.min(...y), Math.max(...x), Math.max(...y))) continue;
    const points = x.map((_, index) => ({ x: x[index], y: y[index] }));
    diagram.shapes.push({ role: roleOf(shape), points, radius: 0, isClosed: shape.closed });
  }
  for (const { ax, ay, bx, by } of joints)
    diagram.joints.push([
      { x: ax, y: ay },
      { x: bx, y: by },
    ]);
  for (const contact of contacts) diagram.contacts.push(contact);
}

function roleOf({ sensor, type, asleep }: ShapeOutline): Shape["role"] {
  if (sensor) return "trigger";
  if (type === "fixed") return "static";
  return asleep ? "asleep" : "moving";
}
