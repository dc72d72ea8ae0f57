import { Shaders } from "tickloom/components/shaders";
import type { Feature, FeatureContext } from "../../feature.ts";
import type { Brush } from "../../painters/painter.ts";
import { UserShader } from "../../user-shader.ts";
import { EntityValues } from "./entity-values.ts";
import { STAND_IN_HOST, shadedBrush } from "./shaded-brush.ts";
import { SURFACES } from "./surfaces.ts";

export { shaders as plugin } from "tickloom/systems/shaders";

/** One brush holds all of a scene's shaders, so they change neither the order of drawing nor the number of calls. */
export function create(context: FeatureContext): Feature {
  const table = context.world.table(Shaders);
  /** By their rows' codes. One that does not compile is left out, and its entities look as usual. */
  const shaders = new Map<number, UserShader>();
  for (const name of table.names) {
    const shader = new UserShader(context, table.get(name), "drawable");
    if (shader.fragmentIn(STAND_IN_HOST)) shaders.set(table.codeOf(name), shader);
  }
  const values = new EntityValues(context.world, shaders);
  const brushes = new Map<Brush, Brush>();

  return {
    markStale: () => values.markStale(),
    restyle(brush, { drawable: { component } }, { layer }) {
      const surface = SURFACES.get(component);
      if (!surface || !values.isAnyOn(component, layer)) return brush;
      const plain = brush.quads ?? brush;
      const shaded = brushes.get(plain) ?? shadedBrush(plain, surface, shaders, values);
      brushes.set(plain, shaded);
      return shaded;
    },
    objects(view, alpha) {
      for (const shader of shaders.values()) shader.update(view, alpha);
      return [];
    },
    dispose() {
      values.dispose();
      for (const { material } of brushes.values()) material.dispose();
    },
  };
}
