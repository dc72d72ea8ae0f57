import { defineComponent, defineTable, f32, type RowOf, row } from "tickloom";
import * as z from "zod/mini";
import { on } from "../cues/written.ts";
import {
  hexColour,
  length,
  lifetime,
  listOf,
  MOST_STOPS,
  overLife,
  PAINT,
  SOURCE_FIELDS,
  within,
} from "./written.ts";

/** From one source, in a burst or in a second. */
const MOST_BORN = 4_000_000;
const MOST_FRAMES = 4096;
const AN_HOUR = 3600;

const signed = within(-1e9, 1e9);
/** One value for all, or two between which each particle draws its own. */
const drawn = (value: z.ZodMiniNumber<number>) =>
  z.union([value, z.strictObject({ between: z.tuple([value, value]) })], {
    error: ({ input }) =>
      `expected a number or an object, not ${JSON.stringify(input)}. To vary it, write { "between": [a, b] }.`,
  });
const picked = (value: z.ZodMiniString<string>, most: number) =>
  z.strictObject({ pick: listOf(value, most) });

const effect = z.strictObject({
  /** Particles in a burst as it starts. */
  count: z._default(z.int().check(z.minimum(0), z.maximum(MOST_BORN)), 0),
  /** Seconds after which the burst repeats. */
  every: z.optional(within(0.001, AN_HOUR)),
  /** Particles a second, in a steady stream. */
  rate: z._default(within(0, MOST_BORN), 0),
  /** Seconds until the stream and the repeats stop: never on an `Emitter`, and otherwise 1. */
  duration: z.optional(within(0, AN_HOUR)),
  /** An `Emitter` starts in full flow, as snow should. */
  warm: z._default(z.boolean(), false),
  /** The events that set it off. */
  on,

  /** Seconds. */
  life: z._default(drawn(lifetime), 1),
  /** Where particles are born: in a disc or a ring, or in a box or on a line. By default, at a point. */
  shape: z.optional(
    z.union([
      z.strictObject({ radius: length, innerRadius: z._default(length, 0) }),
      z.strictObject({ width: z._default(length, 0), height: z._default(length, 0) }),
    ]),
  ),
  /** Units a second. */
  speed: z._default(drawn(signed), 0),
  /** Radians anticlockwise from the right, or away from the middle of the shape. */
  direction: z._default(z.union([signed, z.literal("outward")]), 0),
  /** Radians: the whole width of the fan. By default a full turn, or 0 with `"outward"`. */
  spread: z.optional(
    z.number().check(
      z.minimum(0),
      z.maximum(7, {
        error: ({ input }) => `expected radians, of which a full turn is 6.28, not ${input}.`,
      }),
    ),
  ),
  /** The share of a moving emitter's velocity that a particle starts with. */
  inherit: z._default(signed, 0),
  /** Particles move and turn with their emitter, and are not left behind. */
  attached: z._default(z.boolean(), false),
  /** Downward, in units a second squared. */
  gravity: z._default(signed, 0),
  /** Rightward, in units a second squared. */
  wind: z._default(signed, 0),
  /** How fast speed is lost: at 1, to about a third in a second. */
  drag: z._default(within(0, 1000), 0),
  /** Units that each particle wanders from its course, as embers and snow do. */
  sway: z._default(length, 0),

  /** What is drawn if there are no frames. */
  look: z._default(z.enum(["circle", "glow", "square", "ring"]), "circle"),
  /** A frame, a list of them to show over a life, or a `pick` of one for each particle. */
  frames: z.optional(
    z.union([z.string(), listOf(z.string(), MOST_FRAMES), picked(z.string(), MOST_FRAMES)]),
  ),
  /** A clip whose frames are shown over a life. */
  clip: z.optional(z.string()),
  /** Its width in units. By default its frame's, or else 8. */
  size: z.optional(overLife(length)),
  /** Multiplies each particle's size. */
  scale: z._default(drawn(length), 1),
  /** Multiplies each particle's colours. */
  tint: z.optional(picked(hexColour, MOST_STOPS)),
  /** Radians at birth. */
  angle: z._default(drawn(signed), 0),
  /** Radians a second. */
  spin: z._default(drawn(signed), 0),
  /** Points each particle along its way, and draws it out over this many seconds of travel. */
  streak: z.optional(within(0, 10)),
  /** How fast it scrolls: 1 with the world, and 0.5 half as fast, so that it looks far off. */
  parallax: z._default(signed, 1),
  ...PAINT,
});

/** A scene's `"particles"`: each row is an effect, for an `Emitter`, an event or `burst` to set off. */
export const Particles = defineTable("particles", effect, { topLevel: true, presentation: true });

/** One row of `Particles`. */
export type ParticleEffect = RowOf<typeof Particles>;

/** Gives off particles at the entity's `Position`. They play out even if the entity goes. */
export const Emitter = defineComponent(
  "Emitter",
  {
    effect: row(Particles),
    ...SOURCE_FIELDS,
    /** Radians, added to the effect's direction and to the entity's `Rotation`. */
    angle: f32(),
  },
  { presentation: true },
);
