import type { Expansion } from "tickloom";
import { TiledData, TiledObject } from "tickloom/components/tiled";
import * as z from "zod/mini";
import { convertMap } from "../maps/convert-map.ts";
import type { Compromise, MapFormat } from "../maps/options.ts";
import { type TiledOptions, tiledOptions } from "./options.ts";
import { readMap } from "./read/read-map.ts";

const TILED: MapFormat = {
  name: "tiled",
  fileOption: "map",
  record: TiledObject,
  data: TiledData,
  promisedTileEntities: 1_048_576,
};

/** Adds a Tiled map to a scene that is being read. `note` hears what the options let through. */
export async function addTiledMap(
  scene: Expansion,
  options: TiledOptions,
  note: (compromise: Compromise) => void = () => {},
): Promise<void> {
  const settings = z.parse(tiledOptions, options);
  const file = scene.resolve(settings.map);
  const name = settings.name ?? file.replace(/^.*\/|\.[^./]*$/g, "");
  await convertMap(scene, await readMap(scene, file), { format: TILED, settings, name, note });
}
