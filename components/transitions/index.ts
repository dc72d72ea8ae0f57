import { bool, colour, defineEnum, defineKey, defineResource, f32, oneOf, z } from "tickloom";

/**
 * How the screen is covered and uncovered:
 * - `fade` blends all of it to the colour;
 * - `wipe` sweeps an edge across it;
 * - `iris` closes a circle on its middle.
 */
export const TransitionEffect = defineEnum(["fade", "wipe", "iris"]);

/** How `transitionTo` leaves this scene, unless the call says otherwise. */
export const Transition = defineResource("Transition", {
  effect: oneOf(TransitionEffect),
  colour: colour("#000000"),
  /** The time to cover the old scene. Uncovering the new one takes as long again. */
  seconds: f32(0.4, { min: 0, max: 3600 }),
  /** The way that a wipe travels, in radians anticlockwise from rightward. */
  angle: f32(),
  /** Whether the scene also starts covered when no transition led to it, as at the start of a game. */
  opens: bool(),
});

/** The transition under way. It is in storage, since it spans two scenes. */
export const RunningTransition = defineKey(
  "tickloom.transition",
  z.object({
    effect: z.enum(["fade", "wipe", "iris"]),
    colour: z.string(),
    angle: z.number(),
    /** The length of each half. */
    ticks: z.int(),
    /** At the end of this tick the screen is wholly covered, and the scenes change. */
    midpoint: z.int(),
    /** The scene that is still to be loaded. */
    to: z.optional(z.string()),
  }),
);
