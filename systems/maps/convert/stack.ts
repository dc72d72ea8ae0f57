import { refuse } from "../limits.ts";
import type { Layer } from "../model.ts";
import type { Stacked } from "./art.ts";

/** Between the drawing layers of two of the map's, to leave room for a game's own. */
const LAYER_STEP = 10;
/** The property that gives a layer another drawing layer. */
export const DEPTH = "layer";

/** The lowest object layer is drawn at 0, like whatever the game spawns. With none, all are below 0. */
export function stack(layers: readonly Layer[]): Stacked[] {
  const lowest = layers.findIndex(({ kind }) => kind === "objects");
  const ground = lowest === -1 ? layers.length : lowest;
  return layers.map((layer, index) => {
    const { value = (index - ground) * LAYER_STEP, place = layer.place } =
      layer.properties.get(DEPTH) ?? {};
    if (!Number.isInteger(value))
      refuse(place, `"${DEPTH}" must be an int property, not ${JSON.stringify(value)}.`);
    return { ...layer, depth: value as number };
  });
}
