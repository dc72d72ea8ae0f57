import { bool, defineComponent, defineEnum, entity, f32, oneOf } from "tickloom";

/** A weld, a hinge, a slider, a greatest distance, and a distance that gives. */
export const JointKind = defineEnum(["fixed", "revolute", "prismatic", "rope", "spring"]);

/** Holds two bodies together. It is an entity of its own, and is despawned with either of them. */
export const Joint = defineComponent("Joint", {
  kind: oneOf(JointKind),
  a: entity({ despawnWith: true }),
  b: entity({ despawnWith: true }),
  /** Where it holds each body, measured from that body's `Position` and turning with it. */
  anchorAX: f32(),
  anchorAY: f32(),
  anchorBX: f32(),
  anchorBY: f32(),
  /** The angle of `b` less that of `a` at which the joint is at rest, in radians. */
  angle: f32(),
  /** Of a rope or a spring. */
  length: f32(0, { min: 0 }),
  /**
   * Joins the bodies as they stand. The plugin fills in what you left at 0, and clears this: the
   * `length` of a rope or a spring, and otherwise `angle` and one of the anchors.
   */
  asPlaced: bool(true),
  /** The direction in which `b` slides along a prismatic joint. It turns with `a`. */
  axisX: f32(1),
  axisY: f32(),
  /** How far `b` may turn from rest, in radians, or slide. There is no limit while both are 0. */
  min: f32(),
  max: f32(),
  /** How fast a motor turns `b`, in radians a second, or slides it. */
  motorSpeed: f32(),
  /** The most torque or force that the motor has. At 0 there is no motor. */
  motorForce: f32(0, { min: 0 }),
  /** Force for each unit that a spring is stretched. With no motor, it draws a hinge or a slider to rest. */
  stiffness: f32(0, { min: 0 }),
  /** Force for each unit a second at which it stretches. */
  damping: f32(0, { min: 0 }),
  /** It breaks under a greater force, or torque, than this. At 0 it holds any. */
  breakForce: f32(0, { min: 0 }),
  breakTorque: f32(0, { min: 0 }),
  /** Whether the two bodies still collide with each other. */
  collide: bool(),
});
