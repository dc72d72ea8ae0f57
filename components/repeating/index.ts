import { bool, colour, defineComponent, f32, i16, row } from "tickloom";
import { Frames } from "tickloom/components/graphics";

/** Fills a box with copies of a frame: a wall, a conveyor belt, or a background without end. */
export const RepeatingSprite = defineComponent("RepeatingSprite", {
  /** With none, nothing is drawn. */
  frame: row(Frames),
  /** Of the box. 0 is the size of one copy. */
  width: f32(0, { min: 0 }),
  height: f32(0, { min: 0 }),
  /** Carries on past both sides of the box, as far as any camera sees. */
  endlessX: bool(),
  endlessY: bool(),
  /** Of one copy. With both at 0, a pixel of the frame is one unit. With one at 0, it keeps its shape. */
  tileWidth: f32(0, { min: 0 }),
  tileHeight: f32(0, { min: 0 }),
  /** Slides the copies rightward and upward. At 0, one starts at the box's top left corner. */
  offsetX: f32(),
  offsetY: f32(),
  /** Units a second that are added to the offset. */
  scrollX: f32(),
  scrollY: f32(),
  /** Multiplies the picture's colours. */
  tint: colour(),
  opacity: f32(1, { min: 0, max: 1 }),
  /** The point of the box that sits at Position: 0 is the left edge, 1 the right. */
  pivotX: f32(0.5),
  /** 0 is the bottom edge, 1 the top. */
  pivotY: f32(0.5),
  layer: i16(),
});
