import { colour, defineComponent, f32, i16, list } from "tickloom";

/** Every pixel of a polygon is measured against each of its sides. */
const MOST_POINTS = 256;

/** A filled shape with straight sides, convex or not. The last point is joined to the first. */
export const Polygon = defineComponent("Polygon", {
  /** From 3 to 256 points, as offsets from Position, in order round the shape either way. */
  x: list(f32(), { maxLength: MOST_POINTS }),
  y: list(f32(), { maxLength: MOST_POINTS }),
  colour: colour(),
  /** The width of a border, drawn inside the edge. */
  outline: f32(0, { min: 0 }),
  outlineColour: colour(),
  layer: i16(),
});
