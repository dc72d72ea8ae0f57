import type { Place } from "tickloom";
import { cached, type Part, settle } from "../../maps/files.ts";
import { refuse } from "../../maps/limits.ts";
import type {
  MapObject,
  Picture,
  Point,
  Properties,
  Size,
  Tile,
  Tileset,
} from "../../maps/model.ts";
import type { TiledFiles } from "./files.ts";
import { ALIGNMENTS, type MapData, type TilesetData, tilesetFormat } from "./format.ts";
import { onTile } from "./projection.ts";
import { mergeProperties, type PropertyReader, withoutReferences } from "./properties.ts";

type Cutout = Point & Size & { readonly picture: Picture };
type Cutter = (id: number) => Cutout | undefined;
type TileData = TilesetData["tiles"][number];

export interface TilesetContext {
  readonly files: TiledFiles;
  readonly properties: PropertyReader;
  /** The map's. */
  readonly orientation: MapData["orientation"];
  readShape(part: Part): Promise<MapObject>;
  uniqueName(wanted: string): string;
}

/** A tileset that reads a tile's picture only once a map uses the tile. */
export class LazyTileset implements Tileset {
  readonly offset: Point;
  readonly alignment: Point;
  readonly fillsCell: boolean;
  readonly keepsAspect: boolean;
  readonly isCollection: boolean;
  readonly class: string;
  readonly properties: Properties;
  readonly place: Place;
  readonly #data: TilesetData;
  /** By id, a tile's place in the file's list. */
  readonly #indices: ReadonlyMap<number, number>;
  readonly #reads = new Map<number, Promise<void>>();
  readonly #tiles = new Map<number, Tile>();
  #cutter: Promise<Cutter> | undefined;
  #name: string | undefined;

  constructor(
    private readonly context: TilesetContext,
    private readonly part: Part,
  ) {
    const data = part.as(tilesetFormat);
    const standsOnMiddle =
      data.objectalignment === "unspecified" && context.orientation === "isometric";
    this.#data = data;
    this.#indices = new Map(data.tiles.map(({ id }, index) => [id, index]));
    this.offset = data.tileoffset;
    this.alignment = ALIGNMENTS[standsOnMiddle ? "bottom" : data.objectalignment];
    this.fillsCell = data.tilerendersize === "grid";
    this.keepsAspect = data.fillmode === "preserve-aspect-fit";
    this.isCollection = !data.image;
    this.class = data.class;
    this.properties = context.properties.read(data.properties, part, data.class);
    this.place = part.place;
  }

  /** Chosen when it is first asked for, since the order in which files arrive must not decide it. */
  get name(): string {
    this.#name ??= this.context.uniqueName(this.#data.name || "tiles");
    return this.#name;
  }

  tile(id: number): Tile | undefined {
    return this.#tiles.get(id);
  }

  /** Reads a tile and the frames of its animation. */
  async load(id: number): Promise<Tile | undefined> {
    const frames = this.#listed(id)?.data.animation ?? [];
    const ids = [id, ...frames.map(({ tileid }) => tileid)];
    await settle(ids.map((id) => cached(this.#reads, id, () => this.#read(id))));
    return this.tile(id);
  }

  #listed(id: number): { data: TileData; part: Part } | undefined {
    const index = this.#indices.get(id);
    if (index === undefined) return undefined;
    return { data: this.#data.tiles[index], part: this.part.at("tiles", index) };
  }

  async #read(id: number): Promise<void> {
    const { data, part = this.part } = this.#listed(id) ?? {};
    const cutout = this.isCollection
      ? data && (await this.#ownPicture(data, part))
      : (await this.#sheet())(id);
    if (!cutout) return;
    const className = data?.type || (data?.class ?? "");
    const shapes = await this.#shapesOf(data?.objectgroup, part.at("objectgroup"));
    this.#tiles.set(id, {
      ...cutout,
      tileset: this,
      id,
      class: className,
      properties: this.context.properties.read(data?.properties ?? [], part, className),
      place: part.place,
      shapes: shapes.map((shape) => onTile(shape, cutout, this.#data)),
      animation: data?.animation ?? [],
    });
  }

  /** They inherit from the layer that the collision editor keeps them on. */
  async #shapesOf(layer: TileData["objectgroup"], part: Part): Promise<MapObject[]> {
    if (!layer) return [];
    const { properties, readShape } = this.context;
    const inherited = properties.read(layer.properties, part, layer.class);
    const shapes = await settle(layer.objects.map((_, at) => readShape(part.at("objects", at))));
    return shapes.map((shape) => ({
      ...shape,
      class: shape.class || layer.class,
      properties: withoutReferences(mergeProperties(inherited, shape.properties)),
    }));
  }

  #sheet(): Promise<Cutter> {
    const { image = "", transparentcolor } = this.#data;
    this.#cutter ??= this.context.files
      .image(image, transparentcolor, this.part)
      .then((picture) => cutterOf(picture, this.#data, this.place));
    return this.#cutter;
  }

  async #ownPicture(tile: TileData, part: Part): Promise<Cutout | undefined> {
    if (!tile.image) return undefined;
    const picture = await this.context.files.image(tile.image, tile.transparentcolor, part);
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
}

/** Gives each tile's part of a sheet. As in Tiled, the picture decides how many tiles there are. */
function cutterOf(picture: Picture, data: TilesetData, place: Place): Cutter {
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
