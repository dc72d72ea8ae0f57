import { defineEffectLog, defineTable, z } from "tickloom";
import { on } from "../cues/written.ts";

/** How hard, how long and where a shake is. */
export interface ShakeOptions {
  /** The furthest that the picture moves, in the units of `OnScreen`. The default is 8. */
  readonly strength?: number;
  /** How long it takes to die away. The default is 0.4. */
  readonly seconds?: number;
  /** Swings in a second. The default is 14. */
  readonly frequency?: number;
  /** The furthest that the picture turns, in radians. The default is 0. */
  readonly roll?: number;
  /** Shakes only this entity's `Viewport`, or with 0 the main camera. By default, every camera shakes. */
  readonly viewport?: number;
}

/** The shakes that have not yet died away. */
export const Shakes = defineEffectLog<ShakeOptions & Required<Omit<ShakeOptions, "viewport">>>(
  "Shakes",
  { capacity: 256 },
);

const amount = z.optional(z.number().check(z.nonnegative()));

/** The shakes that events set off, by name. A scene writes these under `"shakes"`. */
export const ShakeCues = defineTable(
  "shakes",
  z.strictObject({
    /** The events that set it off. */
    on: z.nonoptional(on, 'missing; name the event that sets it off, as in "on": "Hit".'),
    strength: amount,
    seconds: amount,
    frequency: amount,
    roll: amount,
  }),
  { topLevel: true, presentation: true },
);
