import { bool, colour, defineComponent, f32, i16 } from "tickloom";

/** Give it a clear `colour` (`"#0000"`) and an `outline` for a ring. Scale makes it an ellipse. */
export const Circle = defineComponent("Circle", {
  radius: f32(1, { min: 0 }),
  colour: colour(),
  /** The width of a border, drawn inside the edge. */
  outline: f32(0, { min: 0 }),
  outlineColour: colour(),
  layer: i16(),
});

/** Draws a rectangle at the entity's `Position`. */
export const Rectangle = defineComponent("Rectangle", {
  width: f32(1, { min: 0 }),
  height: f32(1, { min: 0 }),
  colour: colour(),
  /** The width of a border, drawn inside the edge. */
  outline: f32(0, { min: 0 }),
  outlineColour: colour(),
  cornerRadius: f32(0, { min: 0 }),
  /** The point that sits at Position and is turned about: 0 is the left edge, 1 the right. */
  pivotX: f32(0.5),
  /** 0 is the bottom edge, 1 the top. */
  pivotY: f32(0.5),
  layer: i16(),
});

/** A straight line that starts at Position. */
export const Line = defineComponent("Line", {
  /** The other end, as an offset from Position. */
  toX: f32(),
  toY: f32(),
  width: f32(1, { min: 0 }),
  colour: colour(),
  /** Caps both ends with half circles, so that joined lines show no notch. */
  round: bool(),
  layer: i16(),
});
