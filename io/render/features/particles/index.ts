import type { World } from "tickloom";
import { Particles } from "tickloom/components/particles";
import { Bursts } from "../../../../systems/particles/burst.ts";
import { EmitterPaths } from "../../../../systems/particles/emitters.ts";
import type { Path } from "../../../../systems/particles/paths.ts";
import { burstDuration, longestLife } from "../../../../systems/particles/timing.ts";
import type { Feature, FeatureContext } from "../../feature.ts";
import { drawSources } from "./draw-sources.ts";
import { EffectPainter, type Source } from "./effect-painter.ts";
import { Sources, type Way } from "./sources.ts";

export { particles as plugin } from "tickloom/systems/particles";

/** Draws particles. It sends the GPU a few numbers for each burst and emitter, and none for a particle. */
export function create(context: FeatureContext): Feature {
  const { world } = context;
  const effects = world.table(Particles);
  const list = new Sources(world);
  return drawSources<Source>({
    list,
    createPainter: (effect, onScreen) =>
      new EffectPainter(context, list, effects.at(effect), onScreen),
    gather(add) {
      for (const { tick, seed, values } of world.part(Bursts).current()) {
        add(values.effect, values.space, {
          way: list.addPoint(values.x, values.y, values.angle, values.strength),
          variation: values,
          seed,
          firstTick: tick,
          headStart: 0,
          duration: burstDuration(effects.at(values.effect)),
        });
      }
      for (const path of world.part(EmitterPaths).current()) {
        add(path.effect, path.space, emitterOn(world, path, list.addPath(path)));
      }
    },
  });
}

function emitterOn(world: World, path: Path, way: Way): Source {
  const { id, firstTick, lastTick, isResumed } = path;
  const effect = world.table(Particles).at(path.effect);
  const life = longestLife(effect);
  // One that a save brought back is past its opening burst, and past its duration if it has one.
  const headStart = isResumed ? life + (effect.duration ?? 0) : effect.warm ? life : 0;
  const carried = (lastTick - firstTick + 1) * world.deltaTime;
  const duration = Math.min(effect.duration ?? Infinity, headStart + carried);
  const seed = (Math.imul(firstTick, 0x9e3779b1) + Math.imul(id, 0x85ebca6b)) >>> 0;
  return { way, variation: path, seed, firstTick, headStart, duration };
}
