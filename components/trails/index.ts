import { defineComponent, defineTable, row } from "tickloom";
import * as z from "zod/mini";
import { length, lifetime, overLife, PAINT, SOURCE_FIELDS, within } from "../particles/written.ts";

/** A scene's `"trails"`: each row is a look for a `Trail`. A list runs from the head to the tail. */
export const Trails = defineTable(
  "trails",
  z.strictObject({
    /** Seconds that each point of it lasts. */
    life: z._default(lifetime, 0.5),
    width: z._default(overLife(length), [8, 0]),
    /** 0 gives it sharp edges, and 1 fades it from its middle line outward. */
    softness: z._default(within(0, 1), 0),
    /** A faint halo on each side, as a multiple of its width. */
    glow: z._default(within(0, 100), 0),
    ...PAINT,
  }),
  { topLevel: true, presentation: true },
);

/** Draws a ribbon along the way that the entity has come. It fades out even if the entity goes. */
export const Trail = defineComponent(
  "Trail",
  { effect: row(Trails), ...SOURCE_FIELDS },
  { presentation: true },
);
