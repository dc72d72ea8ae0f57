import { bool, colour, defineComponent, defineEnum, f32, i16, oneOf, text, u16 } from "tickloom";

/** How text lines up with its position, from side to side. */
export const Align = defineEnum(["left", "centre", "right"]);
/** How text lines up with its position, from top to bottom. */
export const VerticalAlign = defineEnum(["top", "middle", "bottom"]);

/** Text in any script that the browser has a font for. */
export const Text = defineComponent("Text", {
  /** `\n` starts a new line. */
  value: text(),
  /** The font's height (its em), in the scene's units. */
  size: f32(16, { min: 0 }),
  colour: colour(),
  /** Which part of the text sits at Position. Lines are aligned the same way. */
  align: oneOf(Align, "centre"),
  verticalAlign: oneOf(VerticalAlign, "middle"),
  /** A CSS font family or one of the scene's `"fonts"`, or a list of them. */
  font: text("system-ui, sans-serif"),
  /** 400 is regular and 700 bold. */
  weight: u16(400, { min: 1, max: 1000 }),
  /** From one line to the next, as a multiple of `size`. */
  lineHeight: f32(1.25, { min: 0 }),
  /** Lines longer than this many units are broken between words. 0 breaks none. */
  wrap: f32(0, { min: 0 }),
  /** The width of a border around the letters, in the scene's units. */
  outline: f32(0, { min: 0 }),
  outlineColour: colour("#000000"),
  layer: i16(),
  italic: bool(),
  underline: bool(),
  strikeout: bool(),
  /** Widens the spaces of each line that `wrap` has broken, until the line fills that width. */
  justify: bool(),
  /** Moves pairs such as "AV" closer, as the font asks. */
  kerning: bool(true),
});
