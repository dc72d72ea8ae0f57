import { Rectangle } from "tickloom/components/graphics";
import { createBrush, createUniforms, type Painter, type Uniforms } from "./painter.ts";
import { BOX_FRAGMENT, BOX_VERTEX } from "./rounded-box.ts";

const drawable = {
  component: Rectangle,
  fields: [
    "width",
    "height",
    "colour",
    "outline",
    "outlineColour",
    "cornerRadius",
    "pivotX",
    "pivotY",
  ],
};

const vertex = /* glsl */ `
${BOX_VERTEX}

// Pixels. Snapping anything smaller would visibly change its size.
const float SMALLEST_SNAPPED = 3.0;

void main() {
  vec2 corner = beginQuad();
  vec2 size = vec2(f32(width), f32(height));
  vec2 centre = toPixels((0.5 - pivotIn(size, vec2(f32(pivotX), f32(pivotY)))) * size);
  float rounding = f32(cornerRadius);
  vec2 extent = size * abs(stretch);
  // Two smoothed edges that meet let the background through, so upright boxes take whole pixels.
  if (isSquare && rounding == 0.0 && min(extent.x, extent.y) >= SMALLEST_SNAPPED) {
    vec2 reach = abs(turnedBy(turn, extent)) / 2.0 + SEAM;
    vec2 low = floor(centre - reach + ROUNDING);
    vec2 high = floor(centre + reach + ROUNDING);
    centre = (low + high) / 2.0;
    size = abs(turnedBy(turn, high - low) / stretch);
  }
  fill = rgba(colour);
  edge = rgba(outlineColour);
  emitBox(corner, centre, size / 2.0, rounding, f32(outline));
}
`;

export function createRectanglePainter(shared: Uniforms): Painter {
  const uniforms = createUniforms(drawable, shared);
  const brush = createBrush(drawable, uniforms, { vertex, fragment: BOX_FRAGMENT });
  return { drawable, uniforms, brushFor: () => brush, dispose: () => brush.material.dispose() };
}
