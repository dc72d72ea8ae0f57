import { defineComponent, defineResource, f32, f64 } from "tickloom";

/** With `Position` and `Velocity`, a body that falls, and bounces `radius` away from the bounds. */
export const Ballistic = defineComponent("Ballistic", { radius: f32(0, { min: 0 }) });

/** Units a second squared. None by default, since the units are the scene's own. */
export const Gravity = defineResource("Gravity", { x: f64(), y: f64() });

/** The box that bodies stay in. A side that the scene leaves out is open. */
export const Bounds = defineResource("Bounds", {
  left: f64(-Infinity),
  right: f64(Infinity),
  bottom: f64(-Infinity),
  top: f64(Infinity),
  /** The share of its speed into a side that a body keeps. */
  restitution: f64(1, { min: 0, max: 1 }),
});
