import type { Expansion } from "tickloom";
import { TiledData, TiledObject } from "tickloom/components/tiled";
import * as z from "zod/mini";
import { aimCamera } from "../maps/convert/view.ts";
import { addData, convertMap, nameFor } from "../maps/convert-map.ts";
import { settle } from "../maps/files.ts";
import type { Compromise, MapFormat } from "../maps/options.ts";
import { type TiledOptions, tiledOptions } from "./options.ts";
import { type Reading, readMapOrWorld } from "./read/reading.ts";

const TILED: MapFormat = {
  name: "tiled",
  fileOption: "map",
  record: TiledObject,
  data: TiledData,
  promisedTileEntities: 1_048_576,
};

/** Adds a Tiled map or world to a scene that is being read. `note` hears what the options let through. */
export function addTiledMap(
  scene: Expansion,
  options: TiledOptions,
  note: (compromise: Compromise) => void = () => {},
): Promise<void> {
  return addTiledMaps(scene, [options], note);
}

/** Reads them side by side, and adds them in order. */
export async function addTiledMaps(
  scene: Expansion,
  list: readonly TiledOptions[],
  note: (compromise: Compromise) => void = () => {},
): Promise<void> {
  const readings = await settle(
    list.map(async (options) => readMapOrWorld(scene, z.parse(tiledOptions, options))),
  );
  const takenNames = new Set([...scene.entityNames(), ...namesInSeveral(readings)]);
  const shared = { format: TILED, note, takenNames };
  for (const reading of readings) {
    const { maps, world, settings } = reading;
    const artName = nameFor(scene, TILED, settings.name, reading.name);
    const conversions = [];
    for (const { map, name: path, settings } of maps) {
      const name = world ? nameFor(scene, TILED, undefined, path) : artName;
      conversions.push(await convertMap(scene, map, { ...shared, name, artName, settings }));
    }
    if (!world) continue;
    addData(conversions[0], artName, world);
    aimCamera(conversions, settings.camera);
  }
}

function namesInSeveral(readings: readonly Reading[]): Set<string> {
  const [seen, shared] = [new Set<string>(), new Set<string>()];
  for (const { map } of readings.flatMap(({ maps }) => maps)) {
    const objects = map.layers.flatMap((layer) => (layer.kind === "objects" ? layer.objects : []));
    for (const name of new Set(objects.map(({ name }) => name)))
      (seen.has(name) ? shared : seen).add(name);
  }
  return shared;
}
