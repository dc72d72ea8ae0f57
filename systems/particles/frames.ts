import type { World } from "tickloom";
import { Clips } from "tickloom/components/graphics";
import type { ParticleEffect } from "tickloom/components/particles";

/** The names of the frames that an effect draws, in order. */
export function framesOf(world: World, { frames = [], clip }: ParticleEffect): readonly string[] {
  if (clip !== undefined)
    return world.table(Clips).has(clip) ? world.table(Clips).get(clip).frames : [];
  return typeof frames === "object" && "pick" in frames ? frames.pick : [frames].flat();
}
