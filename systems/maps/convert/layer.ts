import { Collider } from "tickloom/components/collision";
import { addImageLayer, type Stacked } from "./art.ts";
import type { Conversion } from "./conversion.ts";
import { assignFields } from "./fields.ts";
import { prepareObjectLayer } from "./object-layer.ts";
import { DEPTH } from "./stack.ts";
import { addTileLayer } from "./tile-layer.ts";

/** For an object layer, gives the function that adds its objects. */
export function addLayer(conversion: Conversion, layer: Stacked): (() => void) | undefined {
  const { scene } = conversion;
  const prefab = conversion.prefabOf(layer);
  const isAboutTiles = (name: string) =>
    name === DEPTH || /^Collider\b/.test(name) || Object.hasOwn(Collider.fields, name);
  const own = new Map([...layer.properties].filter(([name]) => !isAboutTiles(name)));
  const { components, kept } = assignFields(
    conversion,
    own,
    prefab ? scene.componentsOf(prefab) : [],
    prefab !== undefined,
  );
  const data = conversion.dataRow(kept);

  let name: string | undefined;
  /** The layer gets an entity only if it has something to hold. */
  const owner = () => {
    if (name !== undefined) return name;
    name = conversion.freshName(layer.name);
    const record = { name: layer.name, class: layer.class, data };
    scene.addEntity(
      {
        name,
        ...(prefab && { prefab }),
        components: { [conversion.format.record.name]: record, ...components },
      },
      layer.place,
    );
    return name;
  };
  if (prefab || data || Object.keys(components).length > 0) owner();
  if (layer.kind === "objects") return prepareObjectLayer(conversion, layer);
  if (layer.kind === "tiles") addTileLayer(conversion, layer, owner);
  else addImageLayer(conversion, layer);
  return undefined;
}
