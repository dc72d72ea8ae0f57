import type { Place } from "tickloom";
import { refuse } from "../../maps/limits.ts";
import type {
  MapObject,
  OrientedTile,
  Picture,
  Point,
  Size,
  Tile,
  Tileset,
} from "../../maps/model.ts";
import type { Files, Part } from "./files.ts";
import {
  ALIGNMENTS,
  type MapData,
  type TilesetData,
  tilesetFormat,
  tilesetLinkFormat,
} from "./format.ts";
import { onTile } from "./projection.ts";
import { readProperties } from "./properties.ts";

// The top four bits of a global tile id. On a hexagonal map the last two turn a tile.
const FLIP_X = 0x8000_0000;
const FLIP_Y = 0x4000_0000;
const FLIP_DIAGONAL = 0x2000_0000;
const TURN_60 = FLIP_DIAGONAL;
const TURN_120 = 0x1000_0000;
const TILE_NUMBER = 0x0fff_ffff;

type Cutout = Point & Size & { readonly picture: Picture };

/** The tilesets that one file's global tile ids count through. */
export class Palette {
  readonly #oriented = new Map<number, OrientedTile>();

  constructor(
    private readonly links: readonly { firstgid: number; tileset: Tileset }[],
    private readonly isHexagonal: boolean,
  ) {}

  static isEmpty(gid: number): boolean {
    return (gid & TILE_NUMBER) === 0;
  }

  find(gid: number): OrientedTile | undefined {
    const known = this.#oriented.get(gid);
    if (known) return known;
    const number = gid & TILE_NUMBER;
    const link = this.links.findLast(({ firstgid }) => firstgid <= number);
    const tile = link?.tileset.tile(number - link.firstgid);
    if (!tile) return undefined;
    const has = (flag: number) => (gid & flag) !== 0;
    const oriented = {
      tile,
      flipX: has(FLIP_X),
      flipY: has(FLIP_Y),
      flipDiagonal: has(FLIP_DIAGONAL) && !this.isHexagonal,
      turn: this.isHexagonal ? (has(TURN_60) ? 60 : 0) + (has(TURN_120) ? 120 : 0) : 0,
    };
    this.#oriented.set(gid, oriented);
    return oriented;
  }

  /** Like `find`, but refuses an unknown tile. `user` says what holds it. */
  orient(gid: number, place: Place, user = "this object"): OrientedTile {
    return (
      this.find(gid) ??
      refuse(
        place,
        `${user} has the tile ${gid & TILE_NUMBER}, which is in no tileset. Erase it in Tiled, or restore the tileset.`,
      )
    );
  }
}

/** Reads a map's tilesets, each file once. */
export class Tilesets {
  readonly #byFile = new Map<string, Tileset>();
  readonly #names = new Set<string>();

  constructor(
    private readonly files: Files,
    /** The map's. */
    private readonly orientation: MapData["orientation"],
    private readonly readShape: (part: Part) => Promise<MapObject>,
  ) {}

  async palette(parts: readonly Part[]): Promise<Palette> {
    const links = [];
    for (const part of parts) {
      const { firstgid, source } = part.as(tilesetLinkFormat);
      links.push({
        firstgid,
        tileset: await (source ? this.#open(source, part) : this.#read(part)),
      });
    }
    return new Palette(
      links.sort((a, b) => a.firstgid - b.firstgid),
      this.orientation === "hexagonal",
    );
  }

  async #open(source: string, link: Part): Promise<Tileset> {
    const file = this.files.scene.resolve(source, link.file);
    const tileset =
      this.#byFile.get(file) ??
      (await this.#read(await this.files.open(file, "tileset", link.place.at("source"))));
    this.#byFile.set(file, tileset);
    return tileset;
  }

  async #read(part: Part): Promise<Tileset> {
    const { files } = this;
    const data = part.as(tilesetFormat);
    const sheet = data.image
      ? await files.picture(data.image, data.transparentcolor, part)
      : undefined;
    const cut = sheet && cutterOf(sheet, data, part.place);
    const tiles = new Map<number, Tile>();
    const plain = {
      class: "",
      properties: new Map(),
      place: part.place,
      shapes: [],
      animation: [],
    };
    const standsOnMiddle =
      data.objectalignment === "unspecified" && this.orientation === "isometric";
    const tileset: Tileset = {
      name: this.#uniqueName(data.name || "tiles"),
      offset: data.tileoffset,
      alignment: ALIGNMENTS[standsOnMiddle ? "bottom" : data.objectalignment],
      fillsCell: data.tilerendersize === "grid",
      keepsAspect: data.fillmode === "preserve-aspect-fit",
      isCollection: !sheet,
      tile(id) {
        const cutout = tiles.has(id) ? undefined : cut?.(id);
        if (cutout) tiles.set(id, { ...plain, ...cutout, tileset, id });
        return tiles.get(id);
      },
    };

    for (const [index, tile] of data.tiles.entries()) {
      const own = part.at("tiles", index);
      const cutout = cut ? cut(tile.id) : await this.#ownPicture(tile, own);
      if (!cutout) continue;
      const shapes = [];
      for (const shape of tile.objectgroup?.objects.keys() ?? []) {
        shapes.push(await this.readShape(own.at("objectgroup", "objects", shape)));
      }
      tiles.set(tile.id, {
        ...cutout,
        tileset,
        id: tile.id,
        class: tile.type || (tile.class ?? ""),
        properties: readProperties(tile.properties, own, files.scene),
        place: own.place,
        shapes: shapes.map((shape) => onTile(shape, cutout, data)),
        animation: tile.animation,
      });
    }
    return tileset;
  }

  async #ownPicture(tile: TilesetData["tiles"][number], part: Part): Promise<Cutout | undefined> {
    if (!tile.image) return undefined;
    const picture = await this.files.picture(tile.image, tile.transparentcolor, part);
    const { x, y } = tile;
    const width = tile.width || picture.width;
    const height = tile.height || picture.height;
    if (x + width <= picture.width && y + height <= picture.height)
      return { picture, x, y, width, height };
    return refuse(
      part.place,
      `the tile reaches outside its picture's ${picture.width} by ${picture.height} pixels. Reset its image rectangle in Tiled.`,
    );
  }

  #uniqueName(wanted: string): string {
    let name = wanted;
    for (let suffix = this.#names.size + 1; this.#names.has(name); suffix++)
      name = `${wanted} ${suffix}`;
    this.#names.add(name);
    return name;
  }
}

/** Gives each tile's part of a sheet. As in Tiled, the picture decides how many tiles there are. */
function cutterOf(
  picture: Picture,
  data: TilesetData,
  place: Place,
): (id: number) => Cutout | undefined {
  const { tilewidth: width, tileheight: height, margin, spacing, imagewidth } = data;
  if (width === 0 || height === 0)
    refuse(place, "a tileset with one picture needs a tile width and height above 0.");
  const fitting = (length: number, tile: number) =>
    Math.max(0, Math.floor((length - margin + spacing) / (tile + spacing)));
  const columns = fitting(picture.width, width);
  const rows = fitting(picture.height, height);
  if (imagewidth && fitting(imagewidth, width) !== columns) {
    refuse(
      place,
      `the picture was ${imagewidth} pixels wide and is now ${picture.width}, so its tiles have other numbers. Open the map in Tiled, let it adjust them, and save.`,
    );
  }
  return (id) => {
    if (id >= columns * rows) return undefined;
    const x = margin + (id % columns) * (width + spacing);
    const y = margin + Math.floor(id / columns) * (height + spacing);
    return { picture, x, y, width, height };
  };
}
