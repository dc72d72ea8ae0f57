import { defineTable, z } from "tickloom";

const weight = z.int().check(z.gte(1), z.lte(1000));

const face = z.strictObject({
  /** A WOFF2, WOFF, TTF or OTF, as a path from the scene's file. */
  file: z.string(),
  /** 400 is regular and 700 bold. A variable font has a range, such as `[100, 900]`. */
  weight: z._default(z.union([weight, z.tuple([weight, weight])]), 400),
  italic: z._default(z.boolean(), false),
});

/** The scene's own fonts, by the names that `Text.font` uses. The key `"fonts"` fills it. */
export const Fonts = defineTable(
  "Fonts",
  z.union([
    z.strictObject({ faces: z.array(face).check(z.minLength(1)) }),
    z.strictObject({
      /** A BMFont, as a path from the scene's file. */
      bitmap: z.string(),
      /** Draws pixels as sharp squares instead of blending them. */
      pixelArt: z._default(z.boolean(), false),
    }),
  ]),
  { presentation: true },
);
