import type { Place } from "tickloom";
import { cached } from "../../maps/files.ts";
import { Budget } from "../../maps/limits.ts";
import type { GameMap, Layer } from "../../maps/model.ts";
import { sceneColour } from "./colours.ts";
import type { TiledFiles } from "./files.ts";
import { type MapData, mapFormat } from "./format.ts";
import { Layers } from "./layers.ts";
import { Objects } from "./objects.ts";
import { cellLayoutOf } from "./projection.ts";
import type { PropertyReader } from "./properties.ts";
import { Tilesets } from "./tilesets.ts";

interface Readers {
  readonly tilesets: Tilesets;
  readonly objects: Objects;
}

/** Reads one map, or the maps of one world. They share their tilesets, templates and limits. */
export class MapReader {
  /** A map's orientation decides where its tile objects stand. */
  readonly #readers = new Map<MapData["orientation"], Readers>();
  readonly #tilesetNames = new Set<string>();
  readonly #budget = new Budget();

  constructor(
    private readonly files: TiledFiles,
    private readonly properties: PropertyReader,
  ) {}

  /** Reads every file that the map needs. `file` is a path from the scene, and was named at `from`. */
  async read(file: string, from: Place): Promise<GameMap> {
    const { files, properties } = this;
    const part = await files.open(file, "map", from);
    const map = part.as(mapFormat);
    const layout = cellLayoutOf(map, part);
    const { tilesets, objects } = this.#readersFor(map.orientation);
    const palette = await tilesets.palette(map.tilesets.map((_, at) => part.at("tilesets", at)));
    const budget = this.#budget;
    const tree = new Layers({ map, layout, files, properties, palette, objects, budget });
    const layers = await tree.read(part);
    const stated = { x: 0, y: 0, width: map.width, height: map.height };
    return {
      class: map.class ?? "",
      properties: properties.read(map.properties, part, map.class),
      place: part.place,
      ...layout,
      area: (map.infinite && areaOfTiles(layers)) || stated,
      background: map.backgroundcolor && sceneColour(map.backgroundcolor).slice(0, 7),
      parallaxOrigin: { x: map.parallaxoriginx, y: map.parallaxoriginy },
      groups: tree.groups,
      tilesets: palette.tilesets,
      layers,
    };
  }

  #readersFor(orientation: MapData["orientation"]): Readers {
    const { files, properties } = this;
    return cached(this.#readers, orientation, () => {
      const tilesets: Tilesets = new Tilesets({
        files,
        properties,
        orientation,
        readShape: (part) => objects.read(part),
        uniqueName: (wanted) => this.#uniqueName(wanted),
      });
      const objects = new Objects(files, properties, tilesets);
      return { tilesets, objects };
    });
  }

  #uniqueName(wanted: string): string {
    const names = this.#tilesetNames;
    let name = wanted;
    for (let suffix = names.size + 1; names.has(name); suffix++) name = `${wanted} ${suffix}`;
    names.add(name);
    return name;
  }
}

function areaOfTiles(layers: readonly Layer[]): GameMap["area"] | undefined {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const layer of layers) {
    for (const { column, row } of layer.kind === "tiles" ? layer.tiles : []) {
      left = Math.min(left, column);
      right = Math.max(right, column);
      top = Math.min(top, row);
      bottom = Math.max(bottom, row);
    }
  }
  return left > right
    ? undefined
    : { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}
