import { defineComponent, defineResource, defineTable, f32, list, row, text } from "tickloom";
import * as z from "zod/mini";

/** The fields that no component holds. The level's own row is named after the project. */
export const LdtkData = defineTable(
  "LdtkData",
  z.strictObject({ properties: z.record(z.string(), z.unknown()) }),
);

/** An entity or a layer as LDtk had it. */
export const LdtkObject = defineComponent("LdtkObject", {
  /** Its field `name`, or else its identifier. Unlike an entity's name, many may share it. */
  name: text(),
  /** The prefab that it was made from. */
  class: text(),
  /** Tells it from every other entity of the project, and lasts through edits. */
  iid: text(),
  tags: list(text()),
  width: f32(),
  height: f32(),
  /** From its Position, which is its middle, to its pivot. */
  pivotX: f32(),
  pivotY: f32(),
  data: row(LdtkData),
});

/** Every level of the project, by name. Its sides are where it lies from the level that is loaded. */
export const LdtkLevels = defineTable(
  "LdtkLevels",
  z.strictObject({
    /** Its place in the editor's list, from 0. */
    index: z.int(),
    world: z.string(),
    /** The storey of its world that it is on. A greater one is above. */
    depth: z.int(),
    left: z.number(),
    right: z.number(),
    bottom: z.number(),
    top: z.number(),
    isLoaded: z.boolean(),
  }),
);

/** The values of the IntGrid layers that are loaded. `intGridAt` reads them. */
export const LdtkIntGrids = defineTable(
  "LdtkIntGrids",
  z.strictObject({
    layer: z.string(),
    left: z.number(),
    top: z.number(),
    cellSize: z.number(),
    columns: z.int(),
    /** Row by row from the top. 0 is an empty cell. */
    values: z.array(z.int()),
  }),
);

/** The level that is loaded. */
export const LdtkLevel = defineResource("LdtkLevel", { name: row(LdtkLevels) });

/** Goes along from level to level. When it walks into a neighbouring level, that one is loaded. */
export const Traveller = defineComponent("Traveller", {
  /** What it is made from in the next level. One that was placed in LDtk needs none. */
  prefab: text(),
});
