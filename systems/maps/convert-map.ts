import type { Expansion } from "tickloom";
import { Cell } from "tickloom/components/grid";
import { frameOf } from "./convert/art.ts";
import { Conversion, type Job } from "./convert/conversion.ts";
import { dataOf } from "./convert/fields.ts";
import { addLayer } from "./convert/layer.ts";
import { chooseScenery } from "./convert/scenery.ts";
import { stack } from "./convert/stack.ts";
import { addStylePlugins } from "./convert/style.ts";
import { aimCamera, layoutOf } from "./convert/view.ts";
import { refuse } from "./limits.ts";
import type { GameMap } from "./model.ts";

/** Adds the entities, frames and rows of a map to a scene that is being read. */
export async function convertMap(scene: Expansion, map: GameMap, job: Job): Promise<void> {
  const { format, settings, name } = job;
  if (scene.rowOf(format.data, name))
    refuse(scene.place, `two maps are called ${JSON.stringify(name)}. Give one a "name".`);
  if (settings.grid && !scene.components.has(Cell.name))
    refuse(scene.place, 'a map on a grid needs "grid" among the scene\'s "plugins".');

  const conversion = new Conversion(scene, map, job);
  await addStylePlugins(conversion);
  conversion.hasScenery = await chooseScenery(conversion);
  if (settings.grid) conversion.layout = layoutOf(conversion);
  scene.addRow(format.data, name, { properties: dataOf(conversion, map.properties) });
  aimCamera(conversion);
  for (const tile of map.spareTiles ?? []) frameOf(conversion, tile);
  const objectLayers = stack(map.layers).flatMap((layer) => addLayer(conversion, layer) ?? []);
  for (const addObjects of objectLayers) addObjects();
  conversion.layout?.addTo(scene);
}
