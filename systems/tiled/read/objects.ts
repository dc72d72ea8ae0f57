import { refuse } from "../../maps/limits.ts";
import type { Lettering, MapObject, OrientedTile, Shape } from "../../maps/model.ts";
import { sceneColour } from "./colours.ts";
import type { Files, Part } from "./files.ts";
import { type ObjectData, objectFormat, templateFormat } from "./format.ts";
import { mergeProperties, readProperties } from "./properties.ts";
import type { Palette, Tilesets } from "./tilesets.ts";

const SHAPES = ["point", "ellipse", "capsule", "polygon", "polyline"] as const;

interface Template {
  readonly data: ObjectData;
  readonly part: Part;
  readonly oriented: OrientedTile | undefined;
}

/** Reads objects, each over its template and over its tile. */
export class Objects {
  readonly #templates = new Map<string, Template>();

  constructor(
    private readonly files: Files,
    private readonly tilesets: Pick<Tilesets, "palette">,
  ) {}

  /** A tile's collision shapes have no `palette`. */
  async read(part: Part, palette?: Palette): Promise<MapObject> {
    const { scene } = this.files;
    const own = part.as(objectFormat);
    const template = own.template
      ? await this.#template(own.template, part, palette !== undefined)
      : undefined;
    const data = { ...template?.data, ...own };
    const oriented = own.gid ? palette?.orient(own.gid, part.place) : template?.oriented;
    const tile = oriented?.tile;
    return {
      id: own.id ?? 0,
      name: data.name ?? "",
      class: classOf(own) || classOf(template?.data) || (tile?.class ?? ""),
      properties: mergeProperties(
        tile?.properties,
        template && readProperties(template.data.properties, template.part, scene),
        readProperties(own.properties, part, scene),
      ),
      place: part.place,
      x: own.x ?? 0,
      y: own.y ?? 0,
      width: data.width || (tile?.width ?? 0),
      height: data.height || (tile?.height ?? 0),
      shape: shapeOf(own) ?? shapeOf(data) ?? "rectangle",
      points: own.polygon ?? own.polyline ?? data.polygon ?? data.polyline,
      rotation: data.rotation ?? 0,
      opacity: data.visible === false ? 0 : (data.opacity ?? 1),
      oriented,
      lettering: data.text && letteringOf(data.text, part),
    };
  }

  async #template(path: string, user: Part, mayBeTile: boolean): Promise<Template> {
    const file = this.files.scene.resolve(path, user.file);
    const known = this.#templates.get(file);
    if (known) return known;
    const top = await this.files.open(file, "template", user.place.at("template"));
    const { object: data, tileset } = top.as(templateFormat);
    const part = top.at("object");
    // Reading its tileset from inside a tileset could go round in circles.
    if (data.gid && !mayBeTile) refuse(user.place, "a tile object cannot be a collision shape.");
    const palette = data.gid
      ? await this.tilesets.palette(tileset ? [top.at("tileset")] : [])
      : undefined;
    const template = { data, part, oriented: palette?.orient(data.gid ?? 0, part.place) };
    this.#templates.set(file, template);
    return template;
  }
}

function classOf(data: ObjectData | undefined): string | undefined {
  return data?.type || data?.class;
}

function shapeOf(data: ObjectData): Shape | undefined {
  return SHAPES.find((shape) => data[shape]);
}

function letteringOf(text: NonNullable<ObjectData["text"]>, { place }: Part): Lettering {
  const style = (["italic", "underline", "strikeout"] as const).find((style) => text[style]);
  if (style) refuse(place.at("text"), `${style} text is not supported. Turn it off in Tiled.`);
  const { halign } = text;
  if (halign === "justify")
    refuse(place.at("text"), "justified text is not supported. Align it left in Tiled.");
  return { ...text, halign, color: sceneColour(text.color) };
}
