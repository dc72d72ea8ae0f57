import type { Expansion } from "tickloom";
import type { GameMap, Layer } from "../../maps/model.ts";
import { sceneColour } from "./colours.ts";
import { Files } from "./files.ts";
import { mapFormat } from "./format.ts";
import { Layers } from "./layers.ts";
import { Objects } from "./objects.ts";
import { cellLayoutOf } from "./projection.ts";
import { readProperties } from "./properties.ts";
import { Tilesets } from "./tilesets.ts";

/** Reads a map and every file that it names. `file` is a path from the scene. */
export async function readMap(scene: Expansion, file: string): Promise<GameMap> {
  const files = new Files(scene);
  const part = await files.open(file, "map", scene.place);
  const data = part.as(mapFormat);
  const layout = cellLayoutOf(data, part);
  const tilesets: Tilesets = new Tilesets(files, data.orientation, (shape) => objects.read(shape));
  const objects = new Objects(files, tilesets);
  const palette = await tilesets.palette(
    data.tilesets.map((_, index) => part.at("tilesets", index)),
  );
  const layers = await new Layers(data, layout, files, palette, objects).read(
    part,
    data.layers.length,
  );
  const stated = { x: 0, y: 0, width: data.width, height: data.height };
  return {
    class: data.class ?? "",
    properties: readProperties(data.properties, part, scene),
    place: part.place,
    ...layout,
    area: (data.infinite && areaOfTiles(layers)) || stated,
    background: data.backgroundcolor && sceneColour(data.backgroundcolor).slice(0, 7),
    parallaxOrigin: { x: data.parallaxoriginx, y: data.parallaxoriginy },
    layers,
  };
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
