// Tiles that are drawn but are no entities, so that a map's size costs a tick and a frame nothing.

import { colour, defineComponent, defineTable, f32, i16, row } from "tickloom";
import * as z from "zod/mini";

const FOR_THE_EYE = { presentation: true };
const number = (initial: number) => z._default(z.number(), initial);
const flag = z._default(z.boolean(), false);
const length = z.number().check(z.positive());

/** One way to draw a tile. The fields that a `Sprite` has mean the same here. */
const look = z.strictObject({
  frame: z.string(),
  /** Plays in place of the frame, counting from the game's first tick. */
  clip: z.optional(z.string()),
  /** From the tile's spot, which it is sorted by, to the middle of its picture. */
  x: number(0),
  y: number(0),
  width: length,
  height: length,
  flipX: flag,
  flipY: flag,
  flipDiagonal: flag,
  /** Radians, anticlockwise. */
  angle: number(0),
  opacity: number(1),
});

/** Tiles on evenly spaced spots along a line. */
const run = z.strictObject({
  /** The first spot, and the step to each next one. */
  x: z.number(),
  y: z.number(),
  stepX: number(0),
  stepY: number(0),
  /** For each spot, the number of its look, counting from 1. 0 leaves it empty. */
  tiles: z.array(z.number()),
});

/** The tiles of one `Scenery`, in the order in which they are drawn. */
export const SceneryData = defineTable(
  "SceneryData",
  z.strictObject({ looks: z.array(look), runs: z.array(run) }),
  FOR_THE_EYE,
);

/** Draws those of some tiles that are in view. It heeds its entity's `Parallax` and `Blend`. */
export const Scenery = defineComponent(
  "Scenery",
  {
    /** With none, nothing is drawn. */
    data: row(SceneryData),
    /** Multiplies the pictures' colours. */
    tint: colour(),
    opacity: f32(1, { min: 0, max: 1 }),
    layer: i16(),
  },
  FOR_THE_EYE,
);
