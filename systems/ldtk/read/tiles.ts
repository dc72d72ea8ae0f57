import { Collider } from "tickloom/components/collision";
import { refuse } from "../../maps/limits.ts";
import type {
  OrientedTile,
  PlacedTile,
  Point,
  Property,
  Size,
  Tile,
  TileLayer,
} from "../../maps/model.ts";
import { tilesFormat } from "./format.ts";
import { type LayerSource, onMap, plain, type Reading } from "./reading.ts";
import { checkSolidNames, isListed } from "./solidity.ts";
import type { Sheet } from "./tilesets.ts";

const [FLIP_X, FLIP_Y] = [1, 2];

/** The tiles that were painted on a layer, or that its rules placed. */
export async function readTiles(reading: Reading, source: LayerSource): Promise<TileLayer[]> {
  const { data, definition, base, scale } = source;
  const key = data.__type === "Tiles" ? "gridTiles" : "autoLayerTiles";
  const uid = tilesetOf(source);
  if (data[key].length === 0 || uid === undefined) return [];
  const part = source.part.at(key);
  reading.budget.spend("tiles", data[key].length, part);
  const sheet =
    (await reading.tilesets.sheet(uid, source.part.place.at("__tilesetDefUid"))) ??
    refuse(
      source.part.place,
      `the tileset of the layer "${base.name}" has no picture file. Choose one in LDtk.`,
    );
  const isIntGrid = data.__type === "IntGrid";
  if (!isIntGrid)
    checkSolidNames(
      source,
      "tag",
      sheet.data.enumTags.map((tag) => tag.enumValueId),
    );

  const size = sheet.data.tileGridSize;
  const spare = data.__gridSize - size;
  const known = new Map<string, OrientedTile & { readonly size: Size }>();
  const tiles = part.as(tilesFormat).map(({ px, src: [x, y], f, a }, index) => {
    const name = `${x} ${y} ${f} ${a}`;
    let oriented = known.get(name);
    if (!oriented) {
      const cut = sheet.cut({ x, y, w: size, h: size }, part.place.at(index, "src"));
      const tile = describe(reading, source, sheet, cut);
      const flips = { flipX: (f & FLIP_X) > 0, flipY: (f & FLIP_Y) > 0, flipDiagonal: false };
      const drawn = { width: tile.width * scale, height: tile.height * scale };
      oriented = { tile, ...flips, size: drawn, opacity: a };
      known.set(name, oriented);
    }
    // A flip mirrors the tile's place in its cell too.
    const along = (pivot: number, isFlipped: boolean, length: number) =>
      isFlipped ? (1 - pivot) * spare + size - length : pivot * spare;
    const left = px[0] + along(definition.tilePivotX, oriented.flipX, oriented.tile.width);
    const top = px[1] + along(definition.tilePivotY, oriented.flipY, oriented.tile.height);
    return placeTile(reading, oriented, onMap(source, left, top));
  });
  // On an IntGrid layer it is the values that collide, and that the layer's class is about.
  const own = isIntGrid && { class: "", properties: depthOnly(source) };
  return [{ ...base, ...own, kind: "tiles", tiles, isStacked: true }];
}

export function tilesetOf({ data, definition }: LayerSource): number | undefined {
  if (data.__tilesetDefUid !== undefined) return data.__tilesetDefUid ?? undefined;
  return definition.tilesetDefUid ?? definition.autoTilesetDefUid ?? undefined;
}

/** In the map's cell that holds its middle, and shifted so that its top left is at `corner`. */
export function placeTile(
  { cellSize }: Reading,
  oriented: OrientedTile & { readonly size: Size },
  corner: Point,
): PlacedTile {
  const { width, height } = oriented.size;
  const column = Math.floor((corner.x + width / 2) / cellSize);
  const row = Math.floor((corner.y + height / 2) / cellSize);
  const x = corner.x - column * cellSize;
  const y = corner.y + height - (row + 1) * cellSize;
  return x === 0 && y === 0
    ? { column, row, oriented }
    : { column, row, oriented, shift: { x, y } };
}

function depthOnly({ base }: LayerSource): Map<string, Property> {
  return new Map([...base.properties].filter(([name]) => name === "layer"));
}

/** A tag that names a prefab is the tile's class. Otherwise its tags and custom data are kept. */
function describe(reading: Reading, source: LayerSource, sheet: Sheet, tile: Tile): Tile {
  const { place } = tile;
  const id = sheet.idAt(tile.x, tile.y);
  const tags = sheet.tagsOf(id);
  const text = sheet.customDataOf(id);
  const prefab = tags.map((tag) => reading.prefabFor(tag)).find((name) => name !== undefined);
  const properties = new Map<string, Property>();
  const collides = prefab !== undefined && reading.scene.componentsOf(prefab).includes(Collider);
  if (
    (collides && !reading.settings.grid) ||
    (source.data.__type !== "IntGrid" && isListed(source, tags))
  )
    properties.set("solid", plain(true, place));
  if (prefab === undefined && tags.length > 0) properties.set("tags", plain(tags, place));
  if (prefab === undefined && text !== undefined) properties.set("customData", plain(text, place));
  return { ...tile, class: prefab ?? "", properties };
}
