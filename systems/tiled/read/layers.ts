import { messageOf, type Place } from "tickloom";
import { channelsOf } from "../../maps/colours.ts";
import { type Part, settle } from "../../maps/files.ts";
import { Budget, DEEPEST_GROUPS, refuse } from "../../maps/limits.ts";
import {
  type Group,
  type Inherited,
  type Layer,
  type MapObject,
  type Named,
  PLAIN_LAYER,
  type PlacedTile,
  type Point,
  type Size,
} from "../../maps/model.ts";
import { sceneColour } from "./colours.ts";
import type { TiledFiles } from "./files.ts";
import { BLEND_MODES, type LayerData, layerFormat, type MapData } from "./format.ts";
import type { Objects } from "./objects.ts";
import { Palette } from "./palette.ts";
import { type CellLayout, inDrawingOrder, project } from "./projection.ts";
import { mergeProperties, type PropertyReader } from "./properties.ts";
import { decodeCells } from "./tile-data.ts";

/** Tiles in one layer that differ in their number or their flips: all eight of 65,536 frames. */
const MOST_KINDS = 524_288;

export interface LayerContext {
  readonly map: MapData;
  readonly layout: CellLayout;
  readonly files: TiledFiles;
  readonly properties: PropertyReader;
  readonly palette: Palette;
  readonly objects: Objects;
  /** For cells, tiles and objects. The maps of a world share one. */
  readonly budget: Budget;
}

/** Global tile ids, row by row. `x` and `y` are its first column and row. */
interface Chunk extends Point, Pick<Size, "width"> {
  readonly cells: Uint32Array;
  readonly place: Place;
}

/** Reads a map's tree of layers as one list. */
export class Layers {
  /** Those that say something which no layer inherits. */
  readonly groups: Group[] = [];
  readonly #budget = new Budget();

  constructor(private readonly context: LayerContext) {}

  /** All is unpacked and counted first. Only then are pictures and templates read, side by side. */
  read(map: Part): Promise<Layer[]> {
    const finishers = this.#walk(map, this.context.map.layers.length, PLAIN_LAYER, 0);
    return settle(finishers.map((finish) => finish()));
  }

  #walk(holder: Part, count: number, above: Inherited, depth: number): (() => Promise<Layer>)[] {
    if (depth > DEEPEST_GROUPS)
      refuse(holder.place, `groups nest deeper than the limit of ${DEEPEST_GROUPS}.`);
    this.#budget.spend("layers", count, holder);
    return Array.from({ length: count }, (_, index) => holder.at("layers", index)).flatMap(
      (part) => {
        const data = part.as(layerFormat);
        const inherited = this.#inherit(above, data, part);
        const layer = { ...inherited, name: data.name, class: data.class ?? "", place: part.place };
        if (data.type !== "group") return this.#prepare(layer, data, part);
        const group = { ...layer, group: above.group };
        const hasNoHeir = data.layers.length === 0 && group.properties.size > 0;
        if (group.class !== "" || hasNoHeir) this.groups.push(group);
        return this.#walk(part, data.layers.length, { ...inherited, group }, depth + 1);
      },
    );
  }

  #prepare(layer: Named & Inherited, data: LayerData, part: Part): () => Promise<Layer> {
    const { files, budget } = this.context;
    if (data.type === "tilelayer") {
      const chunks = this.#chunksOf(data, part);
      return async () => ({ ...layer, kind: "tiles", tiles: await this.#tilesOf(chunks) });
    }
    if (data.type === "objectgroup") {
      budget.spend("objects", data.objects.length, part);
      return async () => ({
        ...layer,
        kind: "objects",
        objects: await this.#objectsOf(data, part),
      });
    }
    return async () => ({
      ...layer,
      kind: "image",
      // A hidden one is often a sketch to trace, which only its artist has.
      picture:
        data.image && layer.opacity > 0
          ? await files.image(data.image, data.transparentcolor, part)
          : undefined,
      repeats: { x: data.repeatx, y: data.repeaty },
    });
  }

  #inherit(above: Inherited, data: LayerData, part: Part): Inherited {
    const tint = channelsOf(sceneColour(data.tintcolor));
    // Old versions of Tiled placed an image layer by `x` and `y`.
    const old = data.type === "imagelayer" ? data : { x: 0, y: 0 };
    return {
      group: above.group,
      offset: {
        x: above.offset.x + (data.offsetx || old.x),
        y: above.offset.y + (data.offsety || old.y),
      },
      opacity: data.visible ? above.opacity * data.opacity : 0,
      tint: above.tint.map((channel, index) => channel * tint[index]),
      parallax: { x: above.parallax.x * data.parallaxx, y: above.parallax.y * data.parallaxy },
      blend: data.mode === "normal" ? above.blend : BLEND_MODES[data.mode],
      properties: mergeProperties(
        above.properties,
        this.context.properties.read(data.properties, part, data.class),
      ),
    };
  }

  #chunksOf(layer: LayerData, part: Part): Chunk[] {
    const { map, budget } = this.context;
    const chunks =
      layer.chunks ?? (map.infinite && !hasCells(layer.data) ? [] : [{ ...layer, x: 0, y: 0 }]);
    const count = chunks.reduce((sum, { width, height }) => sum + width * height, 0);
    budget.spend("cells", count, part);
    return chunks.map(({ x, y, width, height, data }, index) => {
      const { place } = layer.chunks ? part.at("chunks", index) : part;
      let cells: Uint32Array;
      try {
        cells = decodeCells(data, width * height, layer);
      } catch (thrown) {
        refuse(place.at("data"), messageOf(thrown));
      }
      let tiles = 0;
      for (const gid of cells) if (!Palette.isEmpty(gid)) tiles++;
      budget.spend("tiles", tiles, part);
      return { x: layer.x + x, y: layer.y + y, width, cells, place };
    });
  }

  async #tilesOf(chunks: readonly Chunk[]): Promise<PlacedTile[]> {
    const { palette, map, layout } = this.context;
    const firstUses = new Map<number, { column: number; row: number; place: Place }>();
    forEachTile(chunks, (gid, column, row, place) => {
      if (firstUses.has(gid)) return;
      if (firstUses.size === MOST_KINDS)
        refuse(place, `the layer has more than the limit of ${MOST_KINDS} different tiles.`);
      firstUses.set(gid, { column, row, place });
    });
    const found = await settle(
      [...firstUses].map(([gid, { column, row, place }]) =>
        palette.orient(gid, place, `column ${column}, row ${row}`),
      ),
    );
    const byGid = new Map([...firstUses.keys()].map((gid, index) => [gid, found[index]]));
    const tiles: PlacedTile[] = [];
    forEachTile(chunks, (gid, column, row) => {
      const oriented = byGid.get(gid);
      if (oriented) tiles.push({ column, row, oriented });
    });
    return inDrawingOrder(tiles, map, layout);
  }

  async #objectsOf(layer: LayerData, part: Part): Promise<MapObject[]> {
    const { objects, palette, layout } = this.context;
    const read = layer.objects.map((_, index) => objects.read(part.at("objects", index), palette));
    const projected = (await settle(read)).map((object) => project(object, layout));
    return layer.draworder === "topdown" ? projected.sort((a, b) => a.y - b.y) : projected;
  }
}

function forEachTile(
  chunks: readonly Chunk[],
  visit: (gid: number, column: number, row: number, place: Place) => void,
): void {
  for (const { x, y, width, cells, place } of chunks) {
    for (let at = 0; at < cells.length; at++) {
      if (!Palette.isEmpty(cells[at]))
        visit(cells[at], x + (at % width), y + Math.floor(at / width), place);
    }
  }
}

/** An empty layer of an infinite map has neither chunks nor cells. */
function hasCells(data: unknown): boolean {
  return Array.isArray(data) ? data.length > 0 : typeof data === "string" && data.trim() !== "";
}
