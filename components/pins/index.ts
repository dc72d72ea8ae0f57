import { defineComponent, f32 } from "tickloom";

/**
 * A box that a static collider stays inside, so that a tick need not check whether it has moved.
 * Scenery's colliders have one. While any of it is outside the box, it stops and touches nothing.
 */
export const Pinned = defineComponent("Pinned", {
  /** The middle of the box, in the world. */
  x: f32(),
  y: f32(),
  /** From there to its sides. */
  reachX: f32(0, { min: 0 }),
  reachY: f32(0, { min: 0 }),
});
