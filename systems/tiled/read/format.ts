import * as z from "zod/mini";
import { TILED_COLOUR } from "./colours.ts";

// Tiled's JSON format, which its XML is translated to. Unknown keys are ignored, as Tiled asks.

const number = (initial: number) => z._default(z.number(), initial);
const flag = (initial: boolean) => z._default(z.boolean(), initial);
const count = z.int().check(z.nonnegative());
const pixels = z.int().check(z.positive());
const share = z.number().check(z.minimum(0), z.maximum(1));
const colour = z.string().check(z.regex(TILED_COLOUR, 'expected a colour such as "#ff8800".'));
const point = z.object({ x: number(0), y: number(0) });
const list = <Item extends z.ZodMiniType>(item: Item) => z._default(z.array(item), []);
/** Checked one by one as they are read. */
const laterList = list(z.unknown());

const property = z.object({
  name: z.string(),
  type: z._default(z.string(), "string"),
  /** The custom class or enum that it is of. */
  propertytype: z.optional(z.string()),
  value: z.unknown(),
  /** Only from XML: the members of a class, each with its type. */
  members: z.optional(z.unknown()),
});

/** A class or an enum. */
export const customTypeFormat = z.object({
  name: z.string(),
  members: list(z.extend(property, { propertyType: z.optional(z.string()) })),
  values: list(z.string()),
  valuesAsFlags: flag(false),
});

export const projectFormat = z.object({
  propertyTypes: laterList,
  objectTypesFile: z.optional(z.string()),
});

export const worldFormat = z.object({
  maps: list(z.extend(point, { fileName: z.string() })),
  patterns: list(
    z.object({
      regexp: z.string(),
      multiplierX: number(1),
      multiplierY: number(1),
      offsetX: number(0),
      offsetY: number(0),
    }),
  ),
  properties: list(property),
});

/** Tiled 1.9 wrote `class` where the versions before and after write `type`. */
const described = {
  type: z.optional(z.string()),
  class: z.optional(z.string()),
  properties: list(property),
};

const image = { image: z.optional(z.string()), transparentcolor: z.optional(colour) };

const text = z.object({
  text: z._default(z.string(), ""),
  fontfamily: z._default(z.string(), "sans-serif"),
  pixelsize: number(16),
  color: z._default(colour, "#000000"),
  bold: flag(false),
  wrap: flag(false),
  italic: flag(false),
  underline: flag(false),
  strikeout: flag(false),
  kerning: flag(true),
  halign: z._default(z.enum(["left", "center", "right", "justify"]), "left"),
  valign: z._default(z.enum(["top", "center", "bottom"]), "top"),
});

/** No defaults here: what an object leaves out comes from its template. */
export const objectFormat = z.extend(
  z.partial(
    z.object({
      id: count,
      name: z.string(),
      template: z.string(),
      gid: count.check(z.maximum(0xffff_ffff)),
      x: z.number(),
      y: z.number(),
      width: z.number(),
      height: z.number(),
      rotation: z.number(),
      opacity: share,
      visible: z.boolean(),
      point: z.boolean(),
      ellipse: z.boolean(),
      capsule: z.boolean(),
      polygon: z.array(point),
      polyline: z.array(point),
      text,
    }),
  ),
  described,
);

const tile = z.object({
  ...described,
  ...image,
  id: count,
  x: z._default(count, 0),
  y: z._default(count, 0),
  width: z.optional(count),
  height: z.optional(count),
  objectgroup: z.optional(
    z.object({ objects: laterList, class: z._default(z.string(), ""), properties: list(property) }),
  ),
  animation: list(z.object({ tileid: count, duration: z.number().check(z.nonnegative()) })),
});

export const ALIGNMENTS = {
  unspecified: { x: 0, y: 1 },
  topleft: { x: 0, y: 0 },
  top: { x: 0.5, y: 0 },
  topright: { x: 1, y: 0 },
  left: { x: 0, y: 0.5 },
  center: { x: 0.5, y: 0.5 },
  right: { x: 1, y: 0.5 },
  bottomleft: { x: 0, y: 1 },
  bottom: { x: 0.5, y: 1 },
  bottomright: { x: 1, y: 1 },
};

export const tilesetFormat = z.object({
  ...image,
  name: z._default(z.string(), ""),
  class: z._default(z.string(), ""),
  properties: list(property),
  tilewidth: count,
  tileheight: count,
  margin: z._default(count, 0),
  spacing: z._default(count, 0),
  imagewidth: z.optional(z.number()),
  tileoffset: z._default(point, { x: 0, y: 0 }),
  objectalignment: z._default(
    z.enum(Object.keys(ALIGNMENTS) as (keyof typeof ALIGNMENTS)[]),
    "unspecified",
  ),
  grid: z.optional(z.object({ orientation: z.optional(z.string()), width: count, height: count })),
  tilerendersize: z._default(z.enum(["tile", "grid"]), "tile"),
  fillmode: z._default(z.enum(["stretch", "preserve-aspect-fit"]), "stretch"),
  tiles: list(tile),
});

/** With no `source`, the tileset is written right here. */
export const tilesetLinkFormat = z.object({ firstgid: pixels, source: z.optional(z.string()) });

export const templateFormat = z.object({ tileset: z.optional(z.unknown()), object: objectFormat });

const chunk = z.object({ x: z.int(), y: z.int(), width: count, height: count, data: z.unknown() });

/** Ours, by Tiled's names. */
export const BLEND_MODES = {
  normal: "normal",
  add: "add",
  multiply: "multiply",
  screen: "screen",
  overlay: "overlay",
  darken: "darken",
  lighten: "lighten",
  "color-dodge": "colourDodge",
  "color-burn": "colourBurn",
  "hard-light": "hardLight",
  "soft-light": "softLight",
  difference: "difference",
  exclusion: "exclusion",
} as const;

export const layerFormat = z.object({
  ...described,
  ...image,
  type: z.enum(["tilelayer", "objectgroup", "imagelayer", "group"]),
  name: z._default(z.string(), ""),
  x: number(0),
  y: number(0),
  offsetx: number(0),
  offsety: number(0),
  opacity: z._default(share, 1),
  visible: flag(true),
  tintcolor: z._default(colour, "#ffffff"),
  parallaxx: number(1),
  parallaxy: number(1),
  repeatx: flag(false),
  repeaty: flag(false),
  mode: z._default(z.enum(Object.keys(BLEND_MODES) as (keyof typeof BLEND_MODES)[]), "normal"),
  width: z._default(count, 0),
  height: z._default(count, 0),
  encoding: z._default(z.enum(["csv", "base64"]), "csv"),
  compression: z._default(z.enum(["", "gzip", "zlib", "zstd"]), ""),
  data: z.optional(z.unknown()),
  chunks: z.optional(z.array(chunk)),
  draworder: z._default(z.enum(["topdown", "index"]), "topdown"),
  objects: laterList,
  layers: laterList,
});

export const mapFormat = z.object({
  ...described,
  orientation: z.enum(["orthogonal", "isometric", "staggered", "hexagonal", "oblique"]),
  staggeraxis: z._default(z.enum(["x", "y"]), "y"),
  staggerindex: z._default(z.enum(["odd", "even"]), "odd"),
  hexsidelength: z._default(count, 0),
  skewx: number(0),
  skewy: number(0),
  renderorder: z._default(z.enum(["right-down", "right-up", "left-down", "left-up"]), "right-down"),
  width: count,
  height: count,
  tilewidth: pixels,
  tileheight: pixels,
  infinite: flag(false),
  parallaxoriginx: number(0),
  parallaxoriginy: number(0),
  backgroundcolor: z.optional(colour),
  tilesets: laterList,
  layers: laterList,
});

export type PropertyData = z.output<typeof property>;
export type CustomTypeData = z.output<typeof customTypeFormat>;
export type WorldData = z.output<typeof worldFormat>;
export type ObjectData = z.output<typeof objectFormat>;
export type TilesetData = z.output<typeof tilesetFormat>;
export type LayerData = z.output<typeof layerFormat>;
export type MapData = z.output<typeof mapFormat>;
