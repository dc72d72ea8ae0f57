// How a scene says which events set an effect off. Particles, effects and shakes share it.
import * as z from "zod/mini";

const MOST_CUES = 64;

const offset = z.optional(z.number().check(z.minimum(-1e9), z.maximum(1e9)));

const cue = z.strictObject({
  event: z.string(),
  /** The event's field that holds the entity. By default, its first such field. */
  at: z.optional(z.string()),
  /** The entity's name, for an event that does not hold it. */
  entity: z.optional(z.string()),
  /** Added to the place. With no other place, they are the place. */
  x: offset,
  y: offset,
  /** By the event's field, the value or values for which it goes off. */
  when: z.optional(z.record(z.string(), z.unknown())),
});

const cues = z.array(z.union([z.string(), cue])).check(z.minLength(1), z.maxLength(MOST_CUES));

/** A row's `"on"`: an event's name, a cue, or a list of those. */
export const on = z.optional(z.union([z.string(), cue, cues]));

export type Cue = z.infer<typeof cue>;
export type On = z.infer<typeof on>;
