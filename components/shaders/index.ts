import { defineComponent, defineTable, row, z } from "tickloom";

/** The scene's own shaders for drawables, by name. The key `"shaders"` fills it from their files. */
export const Shaders = defineTable(
  "Shaders",
  z.strictObject({
    /** As errors name it. */
    file: z.string(),
    source: z.string(),
  }),
  { presentation: true },
);

/** Colours an entity's drawables with one of the scene's `"shaders"`. With no name, they look as usual. */
export const Shader = defineComponent("Shader", { name: row(Shaders) }, { presentation: true });
