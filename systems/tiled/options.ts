import * as z from "zod/mini";
import { mapOptions } from "../maps/options.ts";

export const tiledOptions = z.strictObject({
  /** A `.tmx` or `.tmj` file. */
  map: z.string(),
  ...mapOptions,
});

/** How a Tiled map is turned into entities. */
export type TiledOptions = z.input<typeof tiledOptions>;
