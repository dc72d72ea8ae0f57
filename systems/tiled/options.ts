import * as z from "zod/mini";

export const tiledOptions = z.strictObject({
  /** A `.tmx` or `.tmj` file. */
  map: z.string(),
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
  /** For a class that is no prefab, and a property that is no field of its prefab. */
  unknown: z._default(z.enum(["refuse", "keep"]), "refuse"),
  /** For collision shapes other than upright boxes and circles. */
  otherShapes: z._default(z.enum(["refuse", "box", "skip"]), "refuse"),
});

/** How a Tiled map is turned into entities. */
export type TiledOptions = z.input<typeof tiledOptions>;
export type Settings = z.output<typeof tiledOptions>;

/** Something that `unknown` or `otherShapes` let through. */
export interface Compromise {
  readonly kind: "class" | "property" | "shape";
  readonly name: string;
}
