import type { Properties, Tile } from "../model.ts";
import { frameNameOf } from "./art.ts";
import type { Conversion, Values } from "./conversion.ts";
import { dataOf, withoutSolidity } from "./fields.ts";
import { beyondColliders } from "./owners.ts";

/** The properties of a tile or a shape that are left for the game. */
export function leftOver(
  conversion: Conversion,
  properties: Properties,
  collides: boolean,
): Properties {
  return withoutSolidity(collides ? beyondColliders(conversion, properties) : properties);
}

/** The `shapes` of a row of data, if any collision shape of the tile says more than where it is. */
export function shapeData(conversion: Conversion, tile: Tile | undefined): Values {
  const shapes = (tile?.shapes ?? []).map(({ name, class: className, properties }) => ({
    name,
    class: className,
    properties: dataOf(conversion, leftOver(conversion, properties, true)),
  }));
  const saysMore = shapes.some(
    (it) => it.name || it.class || Object.keys(it.properties).length > 0,
  );
  return saysMore ? { shapes } : {};
}

/** The row for a plain tile, which has the name of its frame. Null if there is nothing to hold. */
export function tileRow(conversion: Conversion, tile: Tile, properties: Properties): string | null {
  const shapes = shapeData(conversion, tile);
  if (properties.size === 0 && !shapes.shapes) return null;
  const name = frameNameOf(conversion, tile);
  const row = { properties: dataOf(conversion, properties), ...shapes };
  conversion.scene.addRow(conversion.format.data, name, row, tile.place);
  return name;
}
