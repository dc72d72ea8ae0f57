import { defineCheck } from "tickloom";
import { Layers, Mask, Masked } from "tickloom/components/layers";
import { sortFieldOf } from "./sort-field.ts";

const [LOWEST_LAYER, HIGHEST_LAYER] = [-32768, 32767];

export const layersCanBeSorted = defineCheck(Layers, (world, places) => {
  const layers = world.table(Layers);
  for (const name of layers.names) {
    const place = places.row(Layers, name);
    if (!isLayerNumber(name)) {
      place.report(
        `${JSON.stringify(name)} is no layer. Write the number that its drawables have as their "layer", such as "0": a whole number from ${LOWEST_LAYER} to ${HIGHEST_LAYER}.`,
      );
    }
    const field = sortFieldOf(layers.get(name), world.scene.catalogue);
    if (typeof field === "string") place.report(field);
  }
});

export const masksHaveDrawables = defineCheck(Mask, (world, places) => {
  // Every kind of drawable has a layer, those of other plugins too.
  const isDrawn = (id: number) => world.componentsOf(id).some(({ fields }) => "layer" in fields);
  const bare = world.query(Mask).find((id) => !isDrawn(id));
  if (bare) {
    places.entity(bare).report("a Mask needs a shape. Add a Circle, a Rectangle or a Sprite.");
  }
});

export const maskedNameMasks = defineCheck(Masked, (world, places) => {
  const { by } = world.columns(Masked);
  const id = world.query(Masked).find((id) => by.get(id) !== 0 && !world.has(by.get(id), Mask));
  if (id) {
    const mask = world.describe(by.get(id));
    places.entity(id).report(`it is masked by ${mask}, which is no mask. Give that "Mask": {}.`);
  }
});

/** Written the one plain way, so that no two rows can mean the same layer. */
function isLayerNumber(name: string): boolean {
  const layer = Math.trunc(Number(name));
  return `${layer}` === name && layer >= LOWEST_LAYER && layer <= HIGHEST_LAYER;
}
