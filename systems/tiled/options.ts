import * as z from "zod/mini";
import { mapOptions } from "../maps/options.ts";

export const tiledOptions = z.strictObject({
  /** A `.tmx`, `.tmj` or `.world` file. */
  map: z.string(),
  /** A `.tiled-project` file, for the members of custom classes and their default values. */
  project: z.optional(z.string()),
  ...mapOptions,
});

export type TiledSettings = z.output<typeof tiledOptions>;

/** How a Tiled map is turned into entities. */
export type TiledOptions = z.input<typeof tiledOptions>;
