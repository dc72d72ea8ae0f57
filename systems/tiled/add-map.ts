import type { Expansion } from "tickloom";
import { Collider } from "tickloom/components/collision";
import { Camera } from "tickloom/components/graphics";
import { Cell } from "tickloom/components/grid";
import { TiledData } from "tickloom/components/tiled";
import { Layout } from "tickloom/systems/grid";
import * as z from "zod/mini";
import { addImageLayer, type Stacked } from "./convert/art.ts";
import { Conversion } from "./convert/conversion.ts";
import { assignFields } from "./convert/fields.ts";
import { prepareObjectLayer } from "./convert/object-layer.ts";
import { addTileLayer } from "./convert/tile-layer.ts";
import { refuse } from "./limits.ts";
import type { Layer } from "./model.ts";
import { type Compromise, type TiledOptions, tiledOptions } from "./options.ts";
import { readMap } from "./read/read-map.ts";

/** Between the drawing layers of two of the map's, to leave room for a game's own. */
const LAYER_STEP = 10;
/** The property that gives a layer another drawing layer. */
const DEPTH = "layer";

/** Adds a Tiled map to a scene that is being read. `note` hears what the options let through. */
export async function addTiledMap(
  scene: Expansion,
  options: TiledOptions,
  note: (compromise: Compromise) => void = () => {},
): Promise<void> {
  const settings = z.parse(tiledOptions, options);
  const file = scene.resolve(settings.map);
  const name = settings.name ?? file.replace(/^.*\/|\.[^./]*$/g, "");
  if (scene.rowOf(TiledData, name))
    refuse(scene.place, `two maps are called ${JSON.stringify(name)}. Give one a "name".`);
  if (settings.grid && !scene.components.has(Cell.name))
    refuse(scene.place, 'a map on a grid needs "grid" among the scene\'s "plugins".');

  const map = await readMap(scene, file);
  const conversion = new Conversion(scene, map, settings, name, note);
  if (settings.grid) conversion.layout = layoutOf(conversion);
  scene.addRow(TiledData, name, {
    properties: Object.fromEntries([...map.properties].map(([key, { value }]) => [key, value])),
  });
  aimCamera(conversion);
  const objectLayers = stack(map.layers).flatMap((layer) => addLayer(conversion, layer) ?? []);
  for (const addObjects of objectLayers) addObjects();
  conversion.layout?.addTo(scene);
}

/** The lowest object layer is drawn at 0, like whatever the game spawns. With none, all are below 0. */
function stack(layers: readonly Layer[]): Stacked[] {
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

/** For an object layer, gives the function that adds its objects. */
function addLayer(conversion: Conversion, layer: Stacked): (() => void) | undefined {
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
    const TiledObject = { name: layer.name, class: layer.class, data };
    scene.addEntity(
      { name, ...(prefab && { prefab }), components: { TiledObject, ...components } },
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

function boundsOf(conversion: Conversion) {
  const { area, cell } = conversion.map;
  const corner = (column: number, row: number) =>
    conversion.position({ x: column * cell.width, y: row * cell.height });
  const { x: left, y: top } = corner(area.x, area.y);
  const { x: right, y: bottom } = corner(area.x + area.width, area.y + area.height);
  return { left, right, bottom, top };
}

function layoutOf(conversion: Conversion): Layout {
  const { area, cell } = conversion.map;
  const { left, top } = boundsOf(conversion);
  const cellWidth = conversion.length(cell.width);
  const cellHeight = conversion.length(cell.height);
  return new Layout({ width: area.width, height: area.height, cellWidth, cellHeight, left, top });
}

function aimCamera(conversion: Conversion): void {
  const { scene, settings, map } = conversion;
  if (settings.camera === "none") return;
  const bounds = boundsOf(conversion);
  const { left, right, bottom, top } = bounds;
  const view = {
    x: (left + right) / 2,
    y: (top + bottom) / 2,
    width: right - left,
    height: top - bottom,
  };
  scene.addResource(Camera, {
    ...(view.width > 0 && view.height > 0 && view),
    ...(settings.camera === "limit" && bounds),
    ...(map.background && { background: map.background }),
  });
}
