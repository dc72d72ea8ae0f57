// Flashes, fades, pops and floating text. They are only for the eye, so no hash or save holds them.
import { colour as colourField, defineTable, type Easing, easings, valueProblem } from "tickloom";
import * as z from "zod/mini";
import { on } from "../cues/written.ts";

const LONGEST_SECONDS = 3600;

const seconds = z.optional(z.number().check(z.nonnegative(), z.maximum(LONGEST_SECONDS)));
const number = z.optional(z.number());
const size = z.optional(z.number().check(z.nonnegative()));
const colourProblem = (value: unknown) => valueProblem(colourField(), value);
const isColour = z.refine<string>((value) => !colourProblem(value), {
  error: ({ input }) => colourProblem(input),
});
const colour = z.optional(z.string().check(isColour));
const timing = {
  seconds,
  delay: seconds,
  ease: z.optional(z.enum(Object.keys(easings) as Easing[])),
};

const flash = z.strictObject({ ...timing, colour });
const fade = z.strictObject({
  ...timing,
  colour,
  opacity: z.optional(z.number().check(z.nonnegative(), z.maximum(1))),
  scale: size,
  x: number,
  y: number,
});

/** The options of each kind of effect, as the functions of the same names take them. */
const kinds = {
  flash,
  flashScreen: flash,
  pop: z.strictObject({ ...timing, scale: size }),
  fadeIn: fade,
  fadeOut: fade,
  floatText: z.strictObject({
    ...timing,
    colour,
    size,
    x: number,
    y: number,
    font: z.optional(z.string()),
    weight: z.optional(z.int().check(z.minimum(1), z.maximum(1000))),
    italic: z.optional(z.boolean()),
    underline: z.optional(z.boolean()),
    outline: size,
    outlineColour: colour,
    layer: z.optional(z.int().check(z.minimum(-32768), z.maximum(32767))),
  }),
};

/** The scene's effects by name, written under `"effects"`. One may be of several kinds at once. */
export const Effects = defineTable(
  "effects",
  z
    .strictObject({
      ...z.partial(z.object(kinds)).shape,
      /** What `floatText` shows. `{damage}` stands for that field of the event. */
      text: z.optional(z.string()),
      /** The events that set it off. */
      on,
    })
    .check(
      z.refine(({ text, floatText }) => text === undefined || floatText !== undefined, {
        path: ["text"],
        error: 'nothing shows it. Add "floatText": {} beside it.',
      }),
    ),
  { topLevel: true, presentation: true },
);
