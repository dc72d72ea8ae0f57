import { addImageLayer, type Stacked } from "./art.ts";
import type { Conversion } from "./conversion.ts";
import { prepareObjectLayer } from "./object-layer.ts";
import { Owners } from "./owners.ts";
import { addTileLayer } from "./tile-layer.ts";

/** For an object layer, gives the function that adds its objects. */
export function addLayer(conversion: Conversion, layer: Stacked): (() => void) | undefined {
  const owners = new Owners(conversion, layer);
  if (layer.kind === "objects") return prepareObjectLayer(conversion, layer);
  if (layer.kind === "tiles") addTileLayer(conversion, layer, owners);
  else addImageLayer(conversion, layer);
  return undefined;
}
