import { bool, defineComponent, f32, list } from "tickloom";

/** The most points that one `Slope` may have. */
export const MOST_SLOPE_POINTS = 64;

/**
 * Makes a static `Collider` a ramp or a convex polygon, which is stretched to fill the collider's
 * box. With no points it is a ramp that rises to the right.
 */
export const Slope = defineComponent("Slope", {
  /** The corners, in any units, in order round the shape either way. Two make a thin line. */
  x: list(f32(), { maxLength: MOST_SLOPE_POINTS }),
  y: list(f32(), { maxLength: MOST_SLOPE_POINTS }),
  /** Swaps left and right. */
  flipX: bool(),
  /** Turns it upside down. */
  flipY: bool(),
});
