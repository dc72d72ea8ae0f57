import { defineComponent } from "./definitions.ts";
import { text, u32 } from "./fields.ts";

/** Takes an entity out of drawing, kernels and every query that does not name this tag. */
export const Disabled = defineComponent("Disabled");

/** What `world.named` finds an entity by. A scene's `"name"` sets it. */
export const Name = defineComponent("Name", { value: text() });

/** Held by every living entity. Names that start with `$` are the engine's own. */
export const Alive = defineComponent("$Alive", { serial: u32() });

/** Created in this tick, and in no query until the next. */
export const Joining = defineComponent("$Joining");

export function isEngineOwn(definition: { readonly name: string }): boolean {
  return definition.name.startsWith("$");
}
