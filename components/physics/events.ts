import { defineEvent, entity, f32 } from "tickloom";

/** Two bodies, or a body and a sensor, began to touch. `a` has the lower id. */
export const PhysicsContactStarted = defineEvent("PhysicsContactStarted", {
  a: entity(),
  b: entity(),
  /** The entities whose shapes met: `a` and `b` themselves, or children of theirs. */
  shapeA: entity(),
  shapeB: entity(),
  /** Where they touch. */
  x: f32(),
  y: f32(),
  /** Points from `b` towards `a`. */
  normalX: f32(),
  normalY: f32(),
  /** How hard they met, as kilograms times the change in speed. It is 0 for a sensor. */
  impulse: f32(),
});

/** They parted, or one was disabled or despawned. A despawned side is 0: its id may be reused. */
export const PhysicsContactEnded = defineEvent("PhysicsContactEnded", { a: entity(), b: entity() });

/** A joint gave way under this force and torque, and its entity has been despawned. */
export const JointBroke = defineEvent("JointBroke", {
  joint: entity(),
  a: entity(),
  b: entity(),
  /** Where it held `a`. */
  x: f32(),
  y: f32(),
  force: f32(),
  torque: f32(),
});
