import { definePlugin } from "tickloom";
import {
  Body,
  Collider,
  ContactEnded,
  ContactStarted,
  Contacts,
  IsStatic,
} from "tickloom/components/collision";
import { Position, Velocity } from "tickloom/components/motion";
import { bodiesCanMove, collidersHavePositions } from "./checks.ts";
import { noteChildColliders, placeNewColliders } from "./children.ts";
import { moveAndCollide } from "./move-and-collide.ts";

export { contactsOf, type Normal, watchContact } from "./contacts.ts";
export {
  castRay,
  castRayInto,
  kNearest,
  kNearestInto,
  nearest,
  overlapping,
  overlappingInto,
} from "./queries.ts";
export type { Area, Filter, Point, RayHit, Reach } from "./query-types.ts";

/** It runs late, so a game steers in `update` and sees the outcome in its own `late` systems. */
export const collision = definePlugin({
  name: "collision",
  components: [Position, Velocity, Collider, IsStatic, Body],
  lists: [Contacts],
  events: [ContactStarted, ContactEnded],
  checks: [collidersHavePositions, bodiesCanMove],
  early: [noteChildColliders],
  late: [placeNewColliders, moveAndCollide],
});
