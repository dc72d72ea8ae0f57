import { cached, type Part } from "../../maps/files.ts";
import { refuse } from "../../maps/limits.ts";
import type { MapObject, OrientedTile, Properties, Shape, Tile } from "../../maps/model.ts";
import { sceneColour } from "./colours.ts";
import type { TiledFiles } from "./files.ts";
import { type ObjectData, objectFormat, templateFormat } from "./format.ts";
import type { Palette } from "./palette.ts";
import { mergeProperties, type PropertyReader } from "./properties.ts";
import type { Tilesets } from "./tilesets.ts";

const SHAPES = ["point", "ellipse", "capsule", "polygon", "polyline"] as const;
/** Tiled keeps the size that such an object had as a rectangle, and takes no notice of it. */
const SIZELESS: readonly Shape[] = ["point", "polygon", "polyline"];

interface Template {
  readonly data: ObjectData;
  readonly properties: Properties;
  /** Reads its tile. */
  orient(): Promise<OrientedTile | undefined>;
}

/** Reads objects, each over its template, its tile and its class. */
export class Objects {
  readonly #templates = new Map<string, Promise<Template>>();

  constructor(
    private readonly files: TiledFiles,
    private readonly properties: PropertyReader,
    private readonly tilesets: Tilesets,
  ) {}

  /** A tile's collision shapes have no `palette`. */
  async read(part: Part, palette?: Palette): Promise<MapObject> {
    const own = part.as(objectFormat);
    const template = own.template ? await this.#template(own.template, part) : undefined;
    // Reading its tileset from inside a tileset could go round in circles.
    if (template?.data.gid && !palette)
      refuse(part.place, "a tile object cannot be a collision shape.");
    const data = { ...template?.data, ...own };
    const oriented = await (own.gid ? palette?.orient(own.gid, part.place) : template?.orient());
    const tile = oriented?.tile;
    const className = classOf(own) || classOf(template?.data) || (tile?.class ?? "");
    const shape = (!tile && (shapeOf(own) ?? shapeOf(data))) || "rectangle";
    const hasSize = !SIZELESS.includes(shape);
    return {
      id: own.id ?? 0,
      name: data.name ?? "",
      class: className,
      properties: mergeProperties(
        this.properties.defaultsOf(className),
        tile && this.#writtenOn(tile),
        template?.properties,
        this.properties.read(own.properties, part),
      ),
      place: part.place,
      x: own.x ?? 0,
      y: own.y ?? 0,
      width: hasSize ? data.width || (tile?.width ?? 0) : 0,
      height: hasSize ? data.height || (tile?.height ?? 0) : 0,
      shape,
      points: shape === "polygon" || shape === "polyline" ? data[shape] : undefined,
      rotation: data.rotation ?? 0,
      opacity: data.visible === false ? 0 : (data.opacity ?? 1),
      oriented,
      lettering: data.text && { ...data.text, color: sceneColour(data.text.color) },
    };
  }

  /** Without its class's defaults, since the object may have another class. */
  #writtenOn(tile: Tile): Properties {
    const defaults = this.properties.defaultsOf(tile.class);
    return new Map([...tile.properties].filter(([name, it]) => defaults.get(name) !== it));
  }

  #template(path: string, user: Part): Promise<Template> {
    const file = this.files.scene.resolve(path, user.file);
    return cached(this.#templates, file, async () => {
      const top = await this.files.open(file, "template", user.place.at("template"));
      const { object: data, tileset } = top.as(templateFormat);
      const part = top.at("object");
      const palette = await this.tilesets.palette(data.gid && tileset ? [top.at("tileset")] : []);
      return {
        data,
        properties: this.properties.read(data.properties, part),
        orient: async () => (data.gid ? palette.orient(data.gid, part.place) : undefined),
      };
    });
  }
}

function classOf(data: ObjectData | undefined): string | undefined {
  return data?.type || data?.class;
}

function shapeOf(data: ObjectData): Shape | undefined {
  return SHAPES.find((shape) => data[shape]);
}
