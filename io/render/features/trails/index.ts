import { Trails } from "tickloom/components/trails";
import type { Path } from "../../../../systems/particles/paths.ts";
import { TrailPaths } from "../../../../systems/trails/paths.ts";
import type { Feature, FeatureContext } from "../../feature.ts";
import { drawSources, type SourcePainter } from "../particles/draw-sources.ts";
import { EffectCall } from "../particles/effect-call.ts";
import { paintUniforms } from "../particles/paint.ts";
import { Sources, type Way } from "../particles/sources.ts";
import { RIBBON } from "./shaders.ts";

export { trails as plugin } from "tickloom/systems/trails";

interface Ribbon {
  readonly way: Way;
  readonly path: Path;
}

/** Draws trails, with one call for all those that have the same look. */
export function create({ world, viewUniforms }: FeatureContext): Feature {
  const list = new Sources(world);

  function createPainter(effect: number, onScreen: boolean): SourcePainter<Ribbon> {
    const look = world.table(Trails).at(effect);
    const life = look.life * world.scene.tickRate;
    const uniforms = {
      ...viewUniforms,
      ...list.uniforms,
      ...paintUniforms(look, look.width),
      life: { value: life },
      glow: { value: look.glow },
      softness: { value: look.softness },
    };
    const call = new EffectCall(RIBBON, uniforms, look, onScreen);
    // Between two ticks it reaches into one more, and the head is a piece too.
    const pieces = Math.ceil(life) + 2;
    return {
      sources: [],
      paint(_view, alpha) {
        const first = list.count;
        for (const { way, path } of this.sources) list.add(way, path, alpha);
        return list.count > first ? [call.cover(first, list.count - first, pieces)] : [];
      },
      dispose: () => call.dispose(),
    };
  }

  return drawSources({
    list,
    createPainter,
    gather(add) {
      for (const path of world.part(TrailPaths).current()) {
        add(path.effect, path.space, { way: list.addPath(path), path });
      }
    },
  });
}
