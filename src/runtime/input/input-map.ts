import * as z from "zod/mini";
import { defineTable } from "../../ecs/table.ts";
import { CONTROLS } from "./control-names.ts";

const controls = z.array(z.enum([...CONTROLS]));

/** A scene's `"input"`: each row is an action, bound to a list of controls, or an axis. */
export const InputMap = defineTable(
  "input",
  z.union([
    controls,
    z.strictObject({
      negative: z.optional(controls),
      positive: z.optional(controls),
      analog: z.optional(controls),
    }),
  ]),
  { topLevel: true },
);
