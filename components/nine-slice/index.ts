import { bool, colour, defineComponent, defineEnum, f32, i16, oneOf, row } from "tickloom";
import { Frames } from "tickloom/components/graphics";

/**
 * How a panel's edges and middle fill the room between its corners:
 * - `stretch` stretches them;
 * - `tile` repeats them, and cuts the last copy short;
 * - `tileWhole` repeats them, stretched a little so that the last copy is whole.
 */
export const SliceFill = defineEnum(["stretch", "tile", "tileWhole"]);

/** Draws a frame as a panel of any size, whose corners keep their shape. */
export const NineSlice = defineComponent("NineSlice", {
  /** With none, nothing is drawn. */
  frame: row(Frames),
  /** Of the panel. One that is too small for its borders shrinks them. */
  width: f32(100, { min: 0 }),
  height: f32(100, { min: 0 }),
  /** How wide each border is, in pixels of the frame. */
  left: f32(0, { min: 0 }),
  right: f32(0, { min: 0 }),
  top: f32(0, { min: 0 }),
  bottom: f32(0, { min: 0 }),
  /** The units that a pixel of the frame takes, in the borders and in copies of the middle. */
  pixelSize: f32(1, { min: 1e-6 }),
  fill: oneOf(SliceFill),
  /** Leaves out the middle, so that only the border is drawn. */
  hollow: bool(),
  /** Multiplies the picture's colours. */
  tint: colour(),
  opacity: f32(1, { min: 0, max: 1 }),
  /** The point that sits at Position and is turned about: 0 is the left edge, 1 the right. */
  pivotX: f32(0.5),
  /** 0 is the bottom edge, 1 the top. */
  pivotY: f32(0.5),
  layer: i16(),
});
