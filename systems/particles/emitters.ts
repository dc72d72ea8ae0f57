import { Emitter, Particles } from "tickloom/components/particles";
import { follow } from "./follow.ts";
import { definePaths } from "./paths.ts";
import { longestLife } from "./timing.ts";

export const EmitterPaths = definePaths("emitters");

export const followEmitters = follow({
  name: "followEmitters",
  source: Emitter,
  paths: EmitterPaths,
  lifeOf: (world, effect) => longestLife(world.table(Particles).at(effect)),
  anglesIn: (world) => world.columns(Emitter).angle,
});
