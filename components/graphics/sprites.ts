import { bool, colour, defineComponent, defineEvent, entity, f32, f64, i16, row } from "tickloom";
import { Clips, Frames } from "./images.ts";

/** Draws a frame of an image at the entity's `Position`. */
export const Sprite = defineComponent("Sprite", {
  /** With none, nothing is drawn. */
  frame: row(Frames),
  /** With both at 0, a pixel of the frame is one unit. With one at 0, the frame keeps its shape. */
  width: f32(0, { min: 0 }),
  height: f32(0, { min: 0 }),
  /** Multiplies the picture's colours. */
  tint: colour(),
  opacity: f32(1, { min: 0, max: 1 }),
  /** Flips mirror the picture inside its box, which stays where it is. */
  flipX: bool(),
  flipY: bool(),
  /**
   * Swaps the picture's rows and columns before the other flips, as Tiled does. A size that comes
   * from the frame is swapped too.
   */
  flipDiagonal: bool(),
  /** The point that sits at Position and is turned about: 0 is the left edge, 1 the right. */
  pivotX: f32(0.5),
  /** 0 is the bottom edge, 1 the top. */
  pivotY: f32(0.5),
  layer: i16(),
});

/** Sets its entity's `Sprite.frame`. Naming another clip starts that one from its beginning. */
export const Animation = defineComponent("Animation", {
  clip: row(Clips),
  /** 1 is the clip's own pace, and 0 holds the frame. */
  speed: f32(1, { min: 0 }),
  /** Seconds into the clip, from its end if in `reverse`. Set it to 0 to play the same clip again. */
  time: f64(0, { min: 0 }),
  /** The clip that `time` counts into, to notice a change of `clip`. */
  timedClip: { ...row(Clips), hidden: true },
  /** Plays from the last frame to the first. Changing it turns the clip round where it is. */
  reverse: bool(),
  /** The direction that `time` counts in, to notice a change of `reverse`. */
  timedReverse: { ...bool(), hidden: true },
});

/** A clip that does not loop has shown its last frame (in reverse, its first) for its full time. That frame stays. */
export const AnimationEnded = defineEvent("AnimationEnded", { entity: entity(), clip: row(Clips) });
