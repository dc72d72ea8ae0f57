import { defineComponent, defineTable, f32, row, text } from "tickloom";
import * as z from "zod/mini";

/** What a map says that no component holds. The map's own row is named after the map. */
export const TiledData = defineTable(
  "TiledData",
  z.strictObject({
    /** Custom properties that set no field. */
    properties: z.record(z.string(), z.unknown()),
    /** The corners of a polygon or a polyline, as offsets from its Position. */
    points: z.optional(z.array(z.strictObject({ x: z.number(), y: z.number() }))),
  }),
);

/** An object or a layer as Tiled had it. */
export const TiledObject = defineComponent("TiledObject", {
  /** Unlike an entity's name, many may share it. */
  name: text(),
  class: text(),
  width: f32(),
  height: f32(),
  data: row(TiledData),
});
