import { definePlugin } from "tickloom";
import { Clips, Frames, OnScreen } from "tickloom/components/graphics";
import { Position, Rotation } from "tickloom/components/motion";
import { Emitter, Particles } from "tickloom/components/particles";
import { watchCues } from "../cues/cues.ts";
import { Bursts, burst } from "./burst.ts";
import { effectsCanShow } from "./checks.ts";
import { EmitterPaths, followEmitters } from "./emitters.ts";

export { type BurstOptions, burst } from "./burst.ts";

/** Notes when and where particles are set off. The renderer works out every particle from that. */
export const particles = definePlugin({
  name: "particles",
  components: [Position, Rotation, OnScreen, Emitter],
  tables: [Frames, Clips, Particles],
  stateParts: [Bursts, EmitterPaths],
  sceneWatchers: (world) => watchCues(world, world.table(Particles), burst),
  ...followEmitters,
  checks: [effectsCanShow, ...followEmitters.checks],
});
