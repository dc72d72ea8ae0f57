import { defineComponent, defineEnum, defineTable, f32, oneOf, row, text, u32 } from "tickloom";
import * as z from "zod/mini";

const properties = z.record(z.string(), z.unknown());

/** What a map says that no component holds. The map's own row is named after the map. */
export const TiledData = defineTable(
  "TiledData",
  z.strictObject({
    /** Custom properties that set no field. */
    properties,
    /** The corners of a polygon or a polyline, as offsets from its Position. */
    points: z.optional(z.array(z.strictObject({ x: z.number(), y: z.number() }))),
    /** Of a map or a tileset. */
    class: z.optional(z.string()),
    /** A tile's collision shapes, in order, if any has a name, a class or properties. */
    shapes: z.optional(
      z.array(z.strictObject({ name: z.string(), class: z.string(), properties })),
    ),
  }),
);

/** The tool that an object was drawn with. Tiles and text are rectangles. */
export const TiledShape = defineEnum([
  "rectangle",
  "ellipse",
  "capsule",
  "point",
  "polygon",
  "polyline",
]);

/** An object, a layer, a group or a tile as Tiled had it. */
export const TiledObject = defineComponent("TiledObject", {
  /** Unlike an entity's name, many may share it. */
  name: text(),
  class: text(),
  width: f32(),
  height: f32(),
  data: row(TiledData),
  /** An object's number in its map. */
  id: u32(),
  shape: oneOf(TiledShape),
});
