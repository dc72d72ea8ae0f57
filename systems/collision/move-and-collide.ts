import { defineSystem, type IdList, Not, type World } from "tickloom";
import { Body, Collider, IsStatic } from "tickloom/components/collision";
import { Position } from "tickloom/components/motion";
import { Statics } from "./collider-index.ts";
import { TickCrossings } from "./crossings.ts";
import { Finder, findTouches } from "./find-touches.ts";
import { fileMovingSolids, moveBodies } from "./move-bodies.ts";
import { BodyMover } from "./mover.ts";
import { reportContacts } from "./report-contacts.ts";
import { BodyUntangler } from "./untangle.ts";
import { TickWorkspace } from "./workspace.ts";

const MOVING = Not(IsStatic);

/** One system, since contacts come from the paths that bodies took, which are not world state. */
export const moveAndCollide = defineSystem({
  name: "moveAndCollide",
  run(world) {
    const workspace = world.cache(TickWorkspace);
    const colliders = world.query(Position, Collider, MOVING);
    if (colliders.length === 0) workspace.touches.clear();
    else {
      world.cache(Statics).update();
      moveBodies(world, colliders);
      findTouches(world, colliders);
      if (world.cache(TickCrossings).found.length > 0) redoCrossedBodies(world, colliders);
      workspace.clearMoves(colliders);
    }
    reportContacts(world);
  },
});

function redoCrossedBodies(world: World, colliders: IdList): void {
  const firstPaths = world.cache(Finder).grid();
  const redone = world.cache(BodyUntangler).untangle(firstPaths, world.query(Body).length);
  fileMovingSolids(world, colliders);
  for (const id of redone) world.cache(BodyMover).feelSidesAgain(id);
  findTouches(world, colliders);
}
