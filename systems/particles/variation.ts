import type { World } from "tickloom";
import { OnScreen } from "tickloom/components/graphics";
import type { ParallaxValues } from "../layers/inherited.ts";

/** The `space` of what is not fixed to the screen. */
export const IN_WORLD = -1;
/** Added to an anchor's code for what is measured in CSS pixels. */
export const IN_PIXELS = 16;

/** How one source, an entity or a burst, varies its effect. */
export interface Variation {
  /** The 32 bits of `packColour`. */
  tint: number;
  scale: number;
  /** `IN_WORLD`, or the code of the screen's anchor that its place is measured from. */
  space: number;
  /** That of its entity. It is replaced and never changed, so snapshots share it. */
  parallax: ParallaxValues | undefined;
  /** The code of a frame to draw in place of the effect's own. */
  readonly frame?: number;
}

export function spaceOf(world: World, id: number): number {
  if (!world.has(id, OnScreen)) return IN_WORLD;
  const { anchor, pixels } = world.columns(OnScreen);
  return anchor[id] + pixels[id] * IN_PIXELS;
}
