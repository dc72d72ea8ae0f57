import type { Scene } from "tickloom";
import { FieldCache } from "./field-cache.ts";
import type { Terrain } from "./terrain.ts";

/** What is shared lasts as long as its scene, which would be too much to keep of a larger map. */
export const MOST_SHARED_CELLS = 1024;

interface Shared {
  readonly layout: string;
  readonly steps: FieldCache<Int32Array>;
}

/** By scene, for the terrain that was asked about last. */
const latest = new WeakMap<Scene, Shared>();

/** The steps of distance fields, kept for all the worlds of a scene whose small maps are alike. */
export function sharedStepsOf(scene: Scene, terrain: Terrain): FieldCache<Int32Array> | undefined {
  const { size, blocked, tunnelsInto } = terrain;
  if (blocked.length > MOST_SHARED_CELLS) return undefined;
  const shape = JSON.stringify([size, size.shiftAt(0, 0), [...tunnelsInto]]);
  const layout = shape + String.fromCharCode(...blocked);
  if (latest.get(scene)?.layout !== layout) {
    latest.set(scene, { layout, steps: new FieldCache(4 * blocked.length) });
  }
  return latest.get(scene)?.steps;
}
