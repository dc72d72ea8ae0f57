import type { Rapier } from "./rapier.ts";
import type { ShapeLink } from "./space.ts";

/** How far apart, in metres, two shapes that met in a step may be once it is over. */
const FARTHEST_PARTING = 1000;

/** Where and how hard two shapes met, in metres. The normal points from `shapeB` towards `shapeA`. */
export interface Touch {
  readonly shapeA: number;
  readonly shapeB: number;
  readonly x: number;
  readonly y: number;
  readonly normalX: number;
  readonly normalY: number;
  readonly impulse: number;
}

/** The middle of the points at which the last step held two shapes apart, and their whole impulse. */
export function touchBetween(solver: Rapier.World, a: ShapeLink, b: ShapeLink): Touch {
  const [first, second] = [solver.getCollider(a.handle), solver.getCollider(b.handle)];
  const touch = { shapeA: a.id, shapeB: b.id, x: 0, y: 0, normalX: 0, normalY: 0, impulse: 0 };
  let points = 0;
  let hardest = -1;
  solver.contactPair(first, second, (manifold, isFlipped) => {
    const count = manifold.numSolverContacts();
    if (count === 0) return;
    for (let index = 0; index < count; index++, points++) {
      const { x, y } = manifold.solverContactPoint(index) as Rapier.Vector;
      touch.x += x;
      touch.y += y;
    }
    let impulse = 0;
    for (let index = 0; index < manifold.numContacts(); index++) {
      impulse += manifold.contactImpulse(index);
    }
    touch.impulse += impulse;
    if (impulse <= hardest) return;
    hardest = impulse;
    const { x, y } = manifold.normal();
    touch.normalX = isFlipped ? x : 0 - x;
    touch.normalY = isFlipped ? y : 0 - y;
  });
  if (points > 0) return { ...touch, x: touch.x / points, y: touch.y / points };
  // The solver keeps no points for a sensor.
  const nearest = first.contactCollider(second, FARTHEST_PARTING);
  const { x, y } = nearest?.point1 ?? first.translation();
  return { ...touch, x, y, normalX: nearest?.normal2.x ?? 0, normalY: nearest?.normal2.y ?? 0 };
}
