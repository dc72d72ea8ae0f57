// What particles and trails share of the way that they are written.
import { colour, f32 } from "tickloom";
import * as z from "zod/mini";

/** The most values in a list over a life, or in a `pick` of tints. */
export const MOST_STOPS = 8;
/** Seconds. A moving source's path is kept for as long as what it left behind can show. */
const LONGEST_LIFE = 60;

export const within = (min: number, max: number) =>
  z.number().check(z.minimum(min), z.maximum(max));
export const listOf = <Item extends z.ZodMiniType>(item: Item, most: number) =>
  z.array(item).check(z.minLength(1), z.maxLength(most));

export const lifetime = z.number().check(z.positive(), z.maximum(LONGEST_LIFE));
export const length = within(0, 1e9);
export const hexColour = z
  .string()
  .check(
    z.regex(
      /^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$/,
      'expected a colour such as "#ff8800".',
    ),
  );

/** One value throughout a life, or several spread evenly over it. */
export const overLife = <Value extends z.ZodMiniType>(value: Value) =>
  z.union([value, listOf(value, MOST_STOPS)]);

export const PAINT = {
  colour: z._default(overLife(hexColour), "#ffffff"),
  opacity: z._default(overLife(within(0, 1)), [1, 0]),
  blend: z._default(z.enum(["normal", "add", "multiply", "screen", "subtract"]), "normal"),
  /** It is drawn over the drawables of this layer, and under those of higher ones. */
  layer: z._default(z.int().check(z.minimum(-0x8000), z.maximum(0x7fff)), 0),
};

/** The fields by which one entity varies the effect that it carries. */
export const SOURCE_FIELDS = {
  /** From 0 to 1. At 0 it leaves nothing more, and what it has left plays out. */
  strength: f32(1, { min: 0, max: 1 }),
  /** An offset from `Position`, which turns with the entity's `Rotation`. */
  x: f32(),
  y: f32(),
  /** Multiplies the effect's colours. */
  tint: colour(),
  /** Multiplies the effect's sizes and distances. */
  scale: f32(1, { min: 0 }),
};
