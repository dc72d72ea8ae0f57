import type { Expansion } from "tickloom";
import { Cell } from "tickloom/components/grid";
import { frameOf } from "./convert/art.ts";
import { Conversion, type Job } from "./convert/conversion.ts";
import { dataOf } from "./convert/fields.ts";
import { addLayer } from "./convert/layer.ts";
import { groupEntity } from "./convert/owners.ts";
import { chooseScenery } from "./convert/scenery.ts";
import { stack } from "./convert/stack.ts";
import { addStylePlugins } from "./convert/style.ts";
import { aimCamera, layoutOf } from "./convert/view.ts";
import { refuse } from "./limits.ts";
import type { Described, GameMap } from "./model.ts";
import type { MapFormat } from "./options.ts";

/** Adds the entities, frames and rows of a map to a scene that is being read. */
export async function convertMap(scene: Expansion, map: GameMap, job: Job): Promise<Conversion> {
  const { settings, name } = job;
  if (settings.grid && !scene.components.has(Cell.name))
    refuse(scene.place, 'a map on a grid needs "grid" among the scene\'s "plugins".');

  const conversion = new Conversion(scene, map, job);
  await addStylePlugins(conversion);
  conversion.hasScenery = await chooseScenery(conversion);
  if (settings.grid) conversion.layout = layoutOf(conversion);
  addData(conversion, name, map);
  for (const tileset of map.tilesets ?? []) {
    const row = `${conversion.artName}/${tileset.name} tileset`;
    if (tileset.class !== "" || tileset.properties.size > 0) addData(conversion, row, tileset);
  }
  aimCamera([conversion], settings.camera);
  for (const tile of map.spareTiles ?? []) frameOf(conversion, tile);
  const objectLayers = stack(conversion).flatMap((layer) => addLayer(conversion, layer) ?? []);
  for (const group of map.groups ?? []) groupEntity(conversion, group);
  for (const addObjects of objectLayers) addObjects();
  conversion.layout?.addTo(scene);
  if (conversion.needsSlopes) await scene.addPlugin("slopes");
  if (conversion.needsPins) await scene.addPlugin("pins");
  return conversion;
}

/** The name that was `chosen`, or else the file's, with `#2` and so on if an earlier map has that. */
export function nameFor(
  scene: Expansion,
  { data }: MapFormat,
  chosen: string | undefined,
  byFile: string,
): string {
  if (chosen && scene.rowOf(data, chosen))
    refuse(scene.place, `two maps are called ${JSON.stringify(chosen)}. Give one another "name".`);
  let name = chosen ?? byFile;
  for (let count = 2; scene.rowOf(data, name); count++) name = `${byFile}#${count}`;
  return name;
}

/** Adds a row for a whole map, tileset or world. */
export function addData(conversion: Conversion, name: string, source: Described): void {
  const properties = dataOf(conversion, source.properties);
  const row = { properties, ...(source.class && { class: source.class }) };
  conversion.scene.addRow(conversion.format.data, name, row, source.place);
}
