import { defineTable } from "tickloom";
import * as z from "zod/mini";

// A scene's "images" key fills these tables, and so can any plugin's key, with `addRow`.

const positive = z.number().check(z.positive());
const offset = z._default(z.number().check(z.nonnegative()), 0);

/** A picture file: PNG, SVG, JPEG, WebP, GIF or BMP. */
export const Images = defineTable(
  "Images",
  z.strictObject({
    /** A path from the scene's file, or a `data:` URL that holds the picture. */
    file: z.string(),
    /** In pixels. Only an SVG that does not state its own size needs them. */
    width: z.optional(positive),
    height: z.optional(positive),
    /** Draws pixels as sharp squares instead of blending them. */
    pixelArt: z._default(z.boolean(), false),
    /** Pixels of exactly this colour, such as `"#ff00ff"`, are not drawn. */
    transparent: z.optional(
      z.string().check(z.regex(/^#[0-9a-fA-F]{6}$/, 'expected a colour such as "#ff00ff".')),
    ),
  }),
);

/** A rectangle of an image, in pixels from its top left corner. */
export const Frames = defineTable(
  "Frames",
  z.strictObject({
    /** A row of Images. */
    image: z.string(),
    x: offset,
    y: offset,
    /** Of the upright picture, even if it is `rotated`. */
    width: positive,
    height: positive,
    /** The image holds the picture turned a quarter clockwise, as atlas packers do to save room. */
    rotated: z._default(z.boolean(), false),
    /** If clear borders were cut off: the size that it had, and where in that the rest belongs. */
    trim: z.optional(z.strictObject({ x: offset, y: offset, width: positive, height: positive })),
    /** Moves a sprite's pivot while it shows this frame, in shares of its size, with y up. */
    pivotShift: z.optional(z.strictObject({ x: z.number(), y: z.number() })),
  }),
);

/** Frames to show one after another. */
export const Clips = defineTable(
  "Clips",
  z.strictObject({
    /** Rows of Frames. */
    frames: z.array(z.string()).check(z.minLength(1)),
    /** How long each frame shows: one time for all, or one for each. */
    seconds: z._default(z.union([positive, z.array(positive)]), 0.1),
    loop: z._default(z.boolean(), true),
  }),
);
