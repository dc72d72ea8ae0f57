import { IN_WORLD } from "../../../../systems/particles/variation.ts";
import type { Feature, LayeredObject } from "../../feature.ts";
import type { View } from "../../view.ts";
import type { Sources } from "./sources.ts";

export interface SourcePainter<Source> {
  sources: Source[];
  paint(view: View, alpha: number): LayeredObject[];
  dispose(): void;
}

export interface SourceDrawing<Source> {
  readonly list: Sources;
  /** Hands over each source that may show at this tick, oldest first. */
  gather(add: (effect: number, space: number, source: Source) => void): void;
  createPainter(effect: number, onScreen: boolean): SourcePainter<Source>;
}

/** A feature with a painter for each effect in use. Within a layer, they draw in the order written. */
export function drawSources<Source>({
  list,
  gather,
  createPainter,
}: SourceDrawing<Source>): Feature {
  /** Sparse: two places for each effect's code, the second for the screen. */
  const painters: SourcePainter<Source>[] = [];
  let isStale = true;
  const add = (effect: number, space: number, source: Source) => {
    const onScreen = space !== IN_WORLD;
    const index = 2 * effect + Number(onScreen);
    painters[index] ??= createPainter(effect, onScreen);
    painters[index].sources.push(source);
  };
  return {
    markStale() {
      isStale = true;
    },
    objects(view, alpha) {
      if (isStale) {
        isStale = false;
        for (const painter of Object.values(painters)) painter.sources = [];
        gather(add);
        list.sendPoints();
      }
      const objects = painters.flatMap((painter) => painter.paint(view, alpha));
      list.sendSources();
      return objects;
    },
    dispose() {
      for (const painter of Object.values(painters)) painter.dispose();
      list.dispose();
    },
  };
}
