import { refuse } from "../limits.ts";
import type { Property } from "../model.ts";
import type { Stacked } from "./art.ts";
import type { Conversion } from "./conversion.ts";

/** Between the drawing layers of two of the map's, to leave room for a game's own. */
const LAYER_STEP = 10;
/** The property that gives a layer another drawing layer. */
export const DEPTH = "layer";
/** A drawable's `layer` has 16 bits. */
const DEEPEST = 32_767;

export function isDepth(value: unknown): value is number {
  return (
    typeof value === "number" &&
    Number.isInteger(value) &&
    value >= -DEEPEST - 1 &&
    value <= DEEPEST
  );
}

/** The lowest object layer is drawn at 0, like whatever the game spawns. With none, all are below 0. */
export function stack({ map: { layers }, settings }: Conversion): Stacked[] {
  const lowest = layers.findIndex(({ kind }) => kind === "objects");
  const ground = lowest === -1 ? layers.length : lowest;
  /** Layers that inherit one number count up from it, so that they keep their order. */
  const heirs = new Map<Property, number>();
  return layers.map((layer, index) => {
    const chosen = layer.properties.get(DEPTH);
    if (chosen && isDepth(chosen.value)) {
      const isInherited = layer.group?.properties.get(DEPTH) === chosen;
      const below = isInherited ? (heirs.get(chosen) ?? 0) : 0;
      if (isInherited) heirs.set(chosen, below + 1);
      return { ...layer, depth: chosen.value + below };
    }
    if (chosen && settings.unknown === "refuse")
      refuse(
        chosen.place,
        `"${DEPTH}" must be an int property from ${-DEEPEST - 1} to ${DEEPEST}, not ${JSON.stringify(chosen.value)}.`,
      );
    return { ...layer, depth: (index - ground) * LAYER_STEP };
  });
}
