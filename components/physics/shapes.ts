import { bool, defineComponent, defineEnum, f32, list, oneOf, u16 } from "tickloom";

const MOST_POINTS = 4096;

/** A chain is a line through its points, with no inside. A loop is a chain that closes. */
export const ShapeKind = defineEnum([
  "box",
  "circle",
  "capsule",
  "ellipse",
  "polygon",
  "chain",
  "loop",
]);

/**
 * A solid part of the entity's `RigidBody`, or of its nearest ancestor's. With neither, it is a
 * fixed body by itself. It turns with `Rotation`, and its size ignores `Scale`.
 */
export const PhysicsShape = defineComponent("PhysicsShape", {
  kind: oneOf(ShapeKind),
  /** The whole size of a box, a capsule or an ellipse. A capsule is round at its two short sides. */
  width: f32(0, { min: 0 }),
  height: f32(0, { min: 0 }),
  /** Of a circle. */
  radius: f32(0, { min: 0 }),
  /** The points of a polygon, a chain or a loop. A polygon may be concave, and go either way round. */
  x: list(f32(), { maxLength: MOST_POINTS }),
  y: list(f32(), { maxLength: MOST_POINTS }),
  /** Where it lies on its entity, and how far it is turned there, in radians. */
  offsetX: f32(),
  offsetY: f32(),
  angle: f32(),
  /** Kilograms a square metre. */
  density: f32(1, { min: 0.0001, max: 100_000 }),
  /** 0 is ice and 1 is rubber. A contact uses the mean of its two shapes'. */
  friction: f32(0.5, { min: 0, max: 100 }),
  /** The share of its speed that a bounce keeps. A contact uses the greater of its two shapes'. */
  restitution: f32(0, { min: 0, max: 2 }),
  /** A sensor reports contacts, but stops nothing and weighs nothing. */
  sensor: bool(),
  /** The layers it is on, as a sum of 1, 2, 4 and so on. There are 16. */
  layers: u16(1),
  /** The layers it meets. Two shapes meet only if each is on a layer in the other's mask. */
  mask: u16(0xffff),
});
