import type { Expansion } from "tickloom";
import { MOST_TILE_ENTITIES, tileCountOf } from "../../maps/convert/scenery.ts";
import { refuse } from "../../maps/limits.ts";
import type { Described, GameMap } from "../../maps/model.ts";
import type { Settings } from "../../maps/options.ts";
import type { TiledSettings } from "../options.ts";
import { Files, settle } from "./files.ts";
import { worldFormat } from "./format.ts";
import { readProject } from "./project.ts";
import { PropertyReader } from "./properties.ts";
import { MapReader } from "./read-map.ts";
import { mapsOfWorld } from "./world.ts";

/** What one entry of the `"tiled"` key names. */
export interface Reading {
  readonly name: string;
  readonly maps: readonly { map: GameMap; name: string; settings: Settings }[];
  /** Set for a world, whose maps leave the camera to it. */
  readonly world?: Described;
  readonly camera: Settings["camera"];
}

export async function readMapOrWorld(scene: Expansion, settings: TiledSettings): Promise<Reading> {
  const { camera, project, scale } = settings;
  const files = new Files(scene);
  const types = project ? await readProject(files, scene.resolve(project)) : [];
  const properties = new PropertyReader(scene, types);
  const reader = new MapReader(files, properties);
  const file = scene.resolve(settings.map);
  const fileName = file.replace(/^.*\//, "");
  if (!/\.world$/i.test(file)) {
    const name = settings.name ?? withoutExtension(fileName);
    return { name, camera, maps: [{ map: await reader.read(file, scene.place), name, settings }] };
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
  const uses = new Map<string, number>();
  const maps = entries.map(({ path, x, y }, index) => {
    const stem = withoutExtension(path);
    const count = (uses.get(stem) ?? 0) + 1;
    uses.set(stem, count);
    const origin = { left: settings.left + x * scale, top: settings.top - y * scale };
    return {
      map: read[index],
      name: count === 1 ? stem : `${stem}#${count}`,
      settings: { ...settings, ...origin, scenery, camera: "none" as const },
    };
  });
  const world = {
    class: "",
    properties: properties.read(data.properties, part),
    place: part.place,
  };
  return { name: settings.name ?? fileName, camera, maps, world };
}

function withoutExtension(path: string): string {
  return path.replace(/\.[^./]*$/, "");
}
