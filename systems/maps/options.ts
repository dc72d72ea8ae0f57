import type { Component, Table } from "tickloom";
import * as z from "zod/mini";

/** The options that every format's scene key has. */
export const mapOptions = {
  /** Starts the names of the map's rows and layers. By default the file's name. */
  name: z.optional(z.string().check(z.minLength(1))),
  /** The scene's units in a pixel of the map. */
  scale: z._default(z.number().check(z.positive()), 1),
  /** Where the map's origin goes. */
  left: z._default(z.number(), 0),
  top: z._default(z.number(), 0),
  pixelArt: z._default(z.boolean(), true),
  /** `frame` shows the whole map, and `limit` also keeps the view inside it. */
  camera: z._default(z.enum(["frame", "limit", "none"]), "frame"),
  /** Puts classed tiles and objects on the cells of a grid. */
  grid: z._default(z.boolean(), false),
  /** Keeps plain tiles, and a grid's plain walls, as data instead of entities. By default, if there are very many. */
  scenery: z.optional(z.boolean()),
  /** For a class that is no prefab, and a property that is no field of its prefab. */
  unknown: z._default(z.enum(["refuse", "keep"]), "refuse"),
  /** What the collision plugin gets for shapes other than upright boxes and circles. */
  otherShapes: z._default(z.enum(["slopes", "refuse", "box", "skip"]), "slopes"),
};

export type Settings = z.output<z.ZodMiniObject<typeof mapOptions>>;

/** What the converter needs to know of the plugin that it works for. */
export interface MapFormat {
  /** The plugin's name. It starts the names of the pools, as in `tiled/tile`. */
  readonly name: string;
  /** The option that names the file, for advice such as `write "unknown": "keep" beside "map"`. */
  readonly fileOption: string;
  /** Every object gets one. It has the fields of `TiledObject`. */
  readonly record: Component;
  /** Holds what no component takes. Its rows are those of `TiledData`. */
  readonly data: Table;
  /** Up to this many tiles of an orthogonal map are entities by default, because a release made them so. */
  readonly promisedTileEntities?: number;
}

/** Something that `unknown` or `otherShapes` let through. */
export interface Compromise {
  readonly kind: "class" | "property" | "shape";
  readonly name: string;
}
