import type { Expansion } from "tickloom";
import { MOST_TILE_ENTITIES, tileCountOf } from "../../maps/convert/scenery.ts";
import { settle } from "../../maps/files.ts";
import { refuse } from "../../maps/limits.ts";
import type { Described, GameMap } from "../../maps/model.ts";
import type { Settings } from "../../maps/options.ts";
import type { TiledSettings } from "../options.ts";
import { TiledFiles } from "./files.ts";
import { worldFormat } from "./format.ts";
import { readProject } from "./project.ts";
import { PropertyReader } from "./properties.ts";
import { MapReader } from "./read-map.ts";
import { mapsOfWorld } from "./world.ts";

/** What one entry of the `"tiled"` key names. */
export interface Reading {
  /** From the file's name, as are those of the maps. */
  readonly name: string;
  readonly maps: readonly { map: GameMap; name: string; settings: Settings }[];
  /** Set for a world, whose maps leave the camera to it. */
  readonly world?: Described;
  readonly settings: Settings;
}

export async function readMapOrWorld(scene: Expansion, settings: TiledSettings): Promise<Reading> {
  const { project, scale } = settings;
  const files = new TiledFiles(scene);
  const types = project ? await readProject(files, scene.resolve(project)) : [];
  const properties = new PropertyReader(scene, types);
  const reader = new MapReader(files, properties);
  const file = scene.resolve(settings.map);
  const fileName = file.replace(/^.*\//, "");
  if (!/\.world$/i.test(file)) {
    const name = withoutExtension(fileName);
    return {
      name,
      settings,
      maps: [{ map: await reader.read(file, scene.place), name, settings }],
    };
  }

  if (settings.grid)
    refuse(
      scene.place,
      'a scene has one grid, so a world cannot have "grid". Name one of its maps.',
    );
  const part = await files.open(file, "world", scene.place);
  const data = part.as(worldFormat);
  const entries = await mapsOfWorld(files, data, part);
  const read = await settle(
    entries.map(({ path, part }) => reader.read(scene.resolve(path, file), part.place)),
  );
  const tiles = read.reduce((sum, map) => sum + tileCountOf(map), 0);
  const scenery = settings.scenery ?? tiles > MOST_TILE_ENTITIES;
  const maps = entries.map(({ path, x, y }, index) => {
    const origin = { left: settings.left + x * scale, top: settings.top - y * scale };
    return {
      map: read[index],
      name: withoutExtension(path),
      settings: { ...settings, ...origin, scenery, camera: "none" as const },
    };
  });
  const world = {
    class: "",
    properties: properties.read(data.properties, part),
    place: part.place,
  };
  return { name: fileName, settings, maps, world };
}

function withoutExtension(path: string): string {
  return path.replace(/\.[^./]*$/, "");
}
