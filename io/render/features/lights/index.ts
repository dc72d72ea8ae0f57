// For each camera, in three draw calls however many lights there are:
//
// - `casters` gathers the shapes near the view, and `caster-grid` files them for the GPU;
// - `shadow-map` casts rays from each of the `lamps` through that grid;
// - `light-map` adds the lamps up, at a low resolution.
//
// `veil` then multiplies all that the lit layers have drawn by the light map, whatever drew it.
// Only `relief`, which is for normal maps, changes how anything is drawn.

import { IsUnlit, Lighting, NormalMaps, Shadows } from "tickloom/components/lights";
import type { Feature, FeatureContext } from "../../feature.ts";
import type { View } from "../../view.ts";
import { CasterGrid } from "./caster-grid.ts";
import { Casters } from "./casters.ts";
import { Lamps } from "./lamps.ts";
import { LightMap } from "./light-map.ts";
import { Poses } from "./poses.ts";
import { Relief } from "./relief.ts";
import { ShadowMap } from "./shadow-map.ts";
import { Veil } from "./veil.ts";

export { lights as plugin } from "tickloom/systems/lights";

export function create(context: FeatureContext): Feature {
  const { world, gl, viewUniforms } = context;
  const hasRelief = world.table(NormalMaps).names.length > 0;
  const poses = new Poses(world);
  const lamps = new Lamps(world, poses);
  const casters = new Casters(world, poses);
  const grid = new CasterGrid();
  const shadows = new ShadowMap(gl, { ...lamps.uniforms, ...grid.uniforms });
  const given = { ...viewUniforms, ...lamps.uniforms, ...shadows.uniforms };
  const lightMap = new LightMap(gl, given, hasRelief);
  const veil = new Veil(gl, lightMap.uniforms);
  const relief = hasRelief ? new Relief(context, lightMap.uniforms) : undefined;

  function castShadows(view: View): void {
    if (lamps.shadowedCount > 0) casters.gather(view, lamps.reach);
    if (lamps.shadowedCount === 0 || casters.count === 0) {
      shadows.skip();
      return;
    }
    grid.file(casters, lamps.reach);
    shadows.draw(lamps.shadowedCount, world.resource(Shadows));
  }

  return {
    beginTick: () => poses.remember(),
    restyle: relief && ((brush, feed, batch) => relief.restyle(brush, feed, batch)),
    objects(view, alpha) {
      const lighting = world.read(Lighting);
      const viewport = view.viewport?.id;
      const isLit = !(viewport && world.has(viewport, IsUnlit));
      relief?.update(isLit);
      if (!isLit) return [];

      poses.lookThrough(view, alpha);
      lamps.gather(view, alpha);
      const target = gl.getRenderTarget();
      castShadows(view);
      lightMap.draw(view, lamps.count, lighting);
      gl.setRenderTarget(target);
      return veil.objects(view, lighting);
    },
    dispose() {
      for (const part of [lamps, grid, shadows, lightMap, veil, relief]) part?.dispose();
    },
  };
}
