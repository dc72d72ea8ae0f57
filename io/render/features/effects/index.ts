import { Retouches } from "../../../../systems/effects/logs.ts";
import type { Feature, FeatureContext } from "../../feature.ts";
import { GhostPainter } from "./ghosts.ts";
import { lookOf } from "./looks.ts";
import { Retoucher } from "./retoucher.ts";

export { effects as plugin } from "tickloom/systems/effects";

export function create(context: FeatureContext): Feature {
  const { world } = context;
  const retoucher = new Retoucher(world);
  const ghosts = new GhostPainter(context);
  return {
    retouch: (brush) => retoucher.restyle(brush),
    displaced: () =>
      Array.from(world.part(Retouches).current()).flatMap(({ values }) => values.ids),
    objects(view, alpha) {
      for (const effect of world.part(Retouches).current()) {
        const { ids, serials } = effect.values;
        const look = lookOf(world, effect, alpha, view.reducedMotion);
        const living = ids.filter((id, index) => world.serials[id] === serials[index]);
        if (look) retoucher.add(ids[0], living, look);
      }
      retoucher.upload();
      return ghosts.objects(view, alpha);
    },
    wantsRedraw: () => ghosts.scene.wantsRedraw,
    onFontsLoaded: () => ghosts.scene.onFontsLoaded(),
    dispose() {
      retoucher.dispose();
      ghosts.dispose();
    },
  };
}
