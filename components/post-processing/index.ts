import { colour, defineResource, defineTable, f32, row, z } from "tickloom";
import { Images } from "tickloom/components/graphics";
import { Shaders } from "tickloom/components/shaders";

const FOR_THE_EYE = { presentation: true };
const SHARE = { min: 0, max: 1 };

/** Makes bright things glow. It shows if the scene's `"postProcessing"` lists it. */
export const Bloom = defineResource(
  "Bloom",
  {
    /** 0 turns it off. */
    strength: f32(1, { min: 0 }),
    /** How bright a colour's brightest channel must be to glow, from 0 for black to 1 for white. */
    threshold: f32(0.6, SHARE),
    /** How far the glow reaches, from 0 for a rim to 1 for a haze over the screen. */
    spread: f32(0.6, SHARE),
  },
  FOR_THE_EYE,
);

/** Darkens the screen toward its corners. It shows if the scene's `"postProcessing"` lists it. */
export const Vignette = defineResource(
  "Vignette",
  {
    /** How much of `colour` the corners take. 0 turns it off. */
    strength: f32(0.6, SHARE),
    /** How much of the way from the middle to a corner stays clear. */
    radius: f32(0.4, SHARE),
    colour: colour("#000000"),
  },
  FOR_THE_EYE,
);

/** Changes the picture's colours, in the order of these fields. It shows if `"postProcessing"` lists it. */
export const ColourGrade = defineResource(
  "ColourGrade",
  {
    /** Multiplies every channel. */
    brightness: f32(1, { min: 0 }),
    /** 0 is all grey, and over 1 is harsher. */
    contrast: f32(1, { min: 0 }),
    /** 0 is black and white, and over 1 is more vivid. */
    saturation: f32(1, { min: 0 }),
    /** What black becomes. */
    shadows: colour("#000000"),
    /** What white becomes. */
    highlights: colour("#ffffff"),
    /** One of the scene's images that is a colour lookup table: a strip of squares, such as 256 by 16. */
    lookup: row(Images),
    /** How much of all this shows. 0 turns it off. */
    strength: f32(1, SHARE),
  },
  FOR_THE_EYE,
);

/** Its one row, `"list"`, holds the scene's `"postProcessing"`, with each shader read from its file. */
export const Passes = defineTable(
  "Passes",
  z.array(
    z.union([
      z.enum(["Bloom", "Vignette", "ColourGrade", "OnScreen"]),
      z.strictObject({ shader: Shaders.row, while: z.optional(z.string()) }),
    ]),
  ),
  FOR_THE_EYE,
);
