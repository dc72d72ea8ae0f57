import { Line } from "tickloom/components/graphics";
import { createBrush, createUniforms, type Painter, type Uniforms } from "./painter.ts";
import { BOX_FRAGMENT, BOX_VERTEX } from "./rounded-box.ts";

const drawable = {
  component: Line,
  fields: ["width", "colour", ["round", "hasRoundEnds"]] as const,
  movingFields: ["toX", "toY"],
};

const vertex = /* glsl */ `
${BOX_VERTEX}

void main() {
  vec2 corner = beginQuad();
  vec2 along = turnedBy(turn, vec2(moving(toX, toXBefore), moving(toY, toYBefore)) * stretch);
  float span = length(along);
  float halfWidth = f32(width) * sqrt(abs(stretch.x * stretch.y)) / 2.0;
  float cap = flag(hasRoundEnds) ? halfWidth : 0.0;
  // From here on the line is a box measured in pixels, lying along its own x.
  turn = span > 0.0 ? along / span : vec2(1.0, 0.0);
  stretch = vec2(1.0);
  fill = rgba(colour);
  edge = fill;
  emitBox(corner, origin + along / 2.0, vec2(span / 2.0 + cap, halfWidth), cap, 0.0);
}
`;

export function createLinePainter(shared: Uniforms): Painter {
  const uniforms = createUniforms(drawable, shared);
  const brush = createBrush(drawable, uniforms, { vertex, fragment: BOX_FRAGMENT });
  return { drawable, uniforms, brushFor: () => brush, dispose: () => brush.material.dispose() };
}
