import { messageOf } from "tickloom";
import { channelsOf } from "../../maps/colours.ts";
import { Budget, DEEPEST_GROUPS, refuse } from "../../maps/limits.ts";
import {
  type Inherited,
  type Layer,
  type MapObject,
  PLAIN_LAYER,
  type PlacedTile,
} from "../../maps/model.ts";
import { sceneColour } from "./colours.ts";
import type { Files, Part } from "./files.ts";
import { type LayerData, layerFormat, type MapData } from "./format.ts";
import type { Objects } from "./objects.ts";
import { type CellLayout, inDrawingOrder, project } from "./projection.ts";
import { mergeProperties, readProperties } from "./properties.ts";
import { decodeCells } from "./tile-data.ts";
import { Palette } from "./tilesets.ts";

/** Reads a map's tree of layers as one list. */
export class Layers {
  readonly #budget = new Budget();

  constructor(
    private readonly map: MapData,
    private readonly layout: CellLayout,
    private readonly files: Files,
    private readonly palette: Palette,
    private readonly objects: Objects,
  ) {}

  async read(holder: Part, count: number, group = PLAIN_LAYER, depth = 0): Promise<Layer[]> {
    if (depth > DEEPEST_GROUPS)
      refuse(holder.place, `groups nest deeper than the limit of ${DEEPEST_GROUPS}.`);
    this.#budget.spend("layers", count, holder);
    const layers: Layer[] = [];
    for (let index = 0; index < count; index++) {
      const part = holder.at("layers", index);
      const data = part.as(layerFormat);
      const feature = unsupportedIn(data);
      if (feature)
        refuse(
          part.place,
          `the layer ${JSON.stringify(data.name)} uses ${feature}, which is not supported. Turn that off in Tiled.`,
        );
      const inherited = this.#inherit(group, data, part);
      const layer = { ...inherited, name: data.name, class: data.class ?? "", place: part.place };
      if (data.type === "group")
        layers.push(...(await this.read(part, data.layers.length, inherited, depth + 1)));
      else if (data.type === "tilelayer")
        layers.push({ ...layer, kind: "tiles", tiles: this.#tilesOf(data, part) });
      else if (data.type === "objectgroup")
        layers.push({ ...layer, kind: "objects", objects: await this.#objectsOf(data, part) });
      else {
        const picture = data.image
          ? await this.files.picture(data.image, data.transparentcolor, part)
          : undefined;
        const repeats = { x: data.repeatx, y: data.repeaty };
        layers.push({ ...layer, kind: "image", picture, repeats });
      }
    }
    return layers;
  }

  #inherit(group: Inherited, data: LayerData, part: Part): Inherited {
    const tint = channelsOf(sceneColour(data.tintcolor));
    // Old versions of Tiled placed an image layer by `x` and `y`.
    const old = data.type === "imagelayer" ? data : { x: 0, y: 0 };
    return {
      ...group,
      offset: {
        x: group.offset.x + (data.offsetx || old.x),
        y: group.offset.y + (data.offsety || old.y),
      },
      opacity: data.visible ? group.opacity * data.opacity : 0,
      tint: group.tint.map((channel, index) => channel * tint[index]),
      parallax: { x: group.parallax.x * data.parallaxx, y: group.parallax.y * data.parallaxy },
      properties: mergeProperties(
        group.properties,
        readProperties(data.properties, part, this.files.scene),
      ),
    };
  }

  #tilesOf(layer: LayerData, part: Part): PlacedTile[] {
    const { palette, map } = this;
    const chunks =
      layer.chunks ?? (map.infinite && !hasCells(layer.data) ? [] : [{ ...layer, x: 0, y: 0 }]);
    this.#budget.spend(
      "cells",
      chunks.reduce((sum, { width, height }) => sum + width * height, 0),
      part,
    );
    const tiles: PlacedTile[] = [];
    for (const [index, { x, y, width, height, data }] of chunks.entries()) {
      const { place } = layer.chunks ? part.at("chunks", index) : part;
      let cells: Uint32Array;
      try {
        cells = decodeCells(data, width * height, layer);
      } catch (thrown) {
        refuse(place.at("data"), messageOf(thrown));
      }
      for (let cell = 0; cell < cells.length; cell++) {
        const gid = cells[cell];
        if (Palette.isEmpty(gid)) continue;
        this.#budget.spend("tiles", 1, part);
        const column = layer.x + x + (cell % width);
        const row = layer.y + y + Math.floor(cell / width);
        const oriented =
          palette.find(gid) ?? palette.orient(gid, place, `column ${column}, row ${row}`);
        tiles.push({ column, row, oriented });
      }
    }
    return inDrawingOrder(tiles, map, this.layout);
  }

  async #objectsOf(layer: LayerData, part: Part): Promise<MapObject[]> {
    this.#budget.spend("objects", layer.objects.length, part);
    const objects: MapObject[] = [];
    for (const index of layer.objects.keys())
      objects.push(
        project(await this.objects.read(part.at("objects", index), this.palette), this.layout),
      );
    return layer.draworder === "topdown" ? objects.sort((a, b) => a.y - b.y) : objects;
  }
}

/** An empty layer of an infinite map has neither chunks nor cells. */
function hasCells(data: unknown): boolean {
  return Array.isArray(data) ? data.length > 0 : typeof data === "string" && data.trim() !== "";
}

function unsupportedIn(layer: LayerData): string | undefined {
  return layer.mode === "normal" ? undefined : `the blend mode ${JSON.stringify(layer.mode)}`;
}
