import { defineSystem, Not } from "tickloom";
import { Collider, IsStatic } from "tickloom/components/collision";
import { Position } from "tickloom/components/motion";
import { Statics } from "./collider-index.ts";
import { findTouches } from "./find-touches.ts";
import { moveBodies } from "./move-bodies.ts";
import { reportContacts } from "./report-contacts.ts";
import { Motion, TickWorkspace } from "./workspace.ts";

const MOVING = Not(IsStatic);

/** One system, since contacts come from the paths that bodies took, which are not world state. */
export const moveAndCollide = defineSystem({
  name: "moveAndCollide",
  run(world) {
    const { paths, touches, motion } = world.cache(TickWorkspace);
    const colliders = world.query(Position, Collider, MOVING);
    paths.clear();
    touches.clear();
    if (colliders.length > 0) {
      world.cache(Statics).update();
      moveBodies(world, colliders);
      findTouches(world, colliders);
      motion.fill(Motion.still, colliders[0], colliders[colliders.length - 1] + 1);
    }
    reportContacts(world);
  },
});
