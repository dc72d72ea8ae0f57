import type { World } from "tickloom";
import type { Link } from "./links.ts";
import { type SavedSpace, Space } from "./space.ts";

/**
 * Whether a snapshot from a file or a peer can be trusted with the game. A copy of it must hold
 * just the things that its links name, and get through a step.
 */
export function tryOut(saved: SavedSpace, world: World): boolean {
  let space: Space | undefined;
  try {
    space = Space.restored(saved, world);
    if (!isWhole(space)) return false;
    space.step();
    return true;
  } catch {
    return false;
  } finally {
    space?.free();
  }
}

function isWhole({ solver, bodies, shapes, joints }: Space): boolean {
  const matches = (links: Map<number, Link>, things: { handle: number }[]) =>
    links.size === things.length && things.every(({ handle }) => links.has(handle));
  const idOf = (body: { handle: number } | null) =>
    body ? bodies.byHandle.get(body.handle)?.id : 0;
  return (
    [bodies, shapes, joints].every(({ byId, byHandle }) => byId.size === byHandle.size) &&
    matches(bodies.byHandle, solver.bodies.getAll()) &&
    matches(shapes.byHandle, solver.colliders.getAll()) &&
    matches(joints.byHandle, solver.impulseJoints.getAll()) &&
    [...shapes.byId.values()].every(
      ({ handle, body }) => idOf(solver.getCollider(handle).parent()) === body,
    ) &&
    [...joints.byId.values()].every(({ handle, a, b }) => {
      const joint = solver.getImpulseJoint(handle);
      return idOf(joint.body1()) === a && idOf(joint.body2()) === b;
    })
  );
}
