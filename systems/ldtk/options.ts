import * as z from "zod/mini";
import { mapOptions } from "../maps/options.ts";

/** What a layer's properties say in Tiled. LDtk's layers have no fields. */
const layerOptions = z.strictObject({
  visible: z.optional(z.boolean()),
  /** A list names the IntGrid values, their groups, or the tiles' tags, that are solid. */
  solid: z.optional(z.union([z.boolean(), z.array(z.union([z.string(), z.int()]))])),
  /** The prefab of the entity that its colliders are parts of. */
  class: z.optional(z.string()),
  /** The drawing layer. */
  layer: z.optional(z.int()),
  /** These four are fields of its colliders. */
  oneWay: z.optional(z.boolean()),
  trigger: z.optional(z.boolean()),
  layers: z.optional(z.int()),
  mask: z.optional(z.int()),
});

export const ldtkOptions = z.strictObject({
  /** An `.ldtk` file. */
  project: z.string(),
  /** Its name or its iid. By default the first. */
  level: z.optional(z.string()),
  /** In a project of several worlds, the one that `level` is in. */
  world: z.optional(z.string()),
  /** Also loads the other levels of its world and depth, each in its place. */
  together: z._default(z.boolean(), false),
  /** By the layer's name. */
  layers: z._default(z.record(z.string(), layerOptions), {}),
  ...mapOptions,
});

/** How a level of an LDtk project is turned into entities. */
export type LdtkOptions = z.input<typeof ldtkOptions>;
export type LdtkSettings = z.output<typeof ldtkOptions>;
export type LayerOptions = z.output<typeof layerOptions>;
