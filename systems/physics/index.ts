import { definePlugin } from "tickloom";
import { Parent } from "tickloom/components/hierarchy";
import { Position, Rotation, Scale, Velocity } from "tickloom/components/motion";
import {
  Character,
  Joint,
  JointBroke,
  Physics,
  PhysicsContactEnded,
  PhysicsContactStarted,
  PhysicsShape,
  RigidBody,
} from "tickloom/components/physics";
import { completeBodies } from "./adopt.ts";
import { checks } from "./checks.ts";
import { loadRapier } from "./rapier.ts";
import { PhysicsState } from "./state.ts";
import { stepPhysics } from "./step.ts";

export { type Contact, contactsOf, watchContact } from "./contacts.ts";
export { applyAngularImpulse, applyForce, applyImpulse, applyTorque, massOf } from "./forces.ts";
export { type JointOutline, type Outlines, outlinesOf, type ShapeOutline } from "./outlines.ts";
export { castRay, castShape, kNearest, nearest, overlapping } from "./queries.ts";
export type { Area, Filter, Point, RayHit, Reach } from "./query-types.ts";

/** Rigid bodies, on Rapier. It runs late, so a game pushes in `update` and sees the outcome in `late`. */
export const physics = definePlugin({
  name: "physics",
  prepare: loadRapier,
  components: [
    Position,
    Rotation,
    Scale,
    Velocity,
    Parent,
    RigidBody,
    PhysicsShape,
    Joint,
    Character,
  ],
  resources: [Physics],
  stateParts: [PhysicsState],
  events: [PhysicsContactStarted, PhysicsContactEnded, JointBroke],
  checks,
  setup: [completeBodies],
  late: [completeBodies, stepPhysics],
});
