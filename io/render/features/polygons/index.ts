// A polygon is not cut into triangles. Each pixel of its box measures its own distance from the sides,
// which gives the fill, the outline and smooth edges at once.

import { Polygon } from "tickloom/components/polygons";
import type { Feature, FeatureContext } from "../../feature.ts";
import { createBrush, createUniforms, type Painter } from "../../painters/painter.ts";
import { OUTLINES_GLSL, Outlines } from "./outlines.ts";

export { polygons as plugin } from "tickloom/systems/polygons";

const drawable = {
  component: Polygon,
  fields: ["colour", "outline", "outlineColour"],
  derived: ["header"],
};

const VARYINGS = (direction: string) => /* glsl */ `
${direction} vec2 fromCentre;
flat ${direction} vec4 halfSizeAndUnit, fill, edge;
// The first point and the last.
flat ${direction} ivec2 points;
// In pixels.
flat ${direction} float border;
`;

const vertex = /* glsl */ `
${OUTLINES_GLSL}
${VARYINGS("out")}

void main() {
  vec2 corner = beginQuad();
  int start = word(header, id);
  vec2 unit = abs(stretch);
  vec2 halfSize = pairOf(start + 2);
  if (start == 0 || min(halfSize.x * unit.x, halfSize.y * unit.y) <= 0.0) {
    hide();
    return;
  }
  points = start + HEADER + ivec2(0, int(pairOf(start).x) - 1);
  fill = rgba(colour);
  edge = rgba(outlineColour);
  border = f32(outline) * min(unit.x, unit.y);
  halfSizeAndUnit = vec4(halfSize, unit);
  fromCentre = (corner * 2.0 - 1.0) * (halfSize + 1.0 / unit);
  emit(toPixels(pairOf(start + 1) + fromCentre));
}
`;

const fragment = /* glsl */ `
${OUTLINES_GLSL}
${VARYINGS("in")}

// From this pixel to a point, in pixels.
vec2 toPoint(int index) { return (pairOf(index) - fromCentre) * halfSizeAndUnit.zw; }

// Pixels to the nearest side: positive inside, where a line to the right crosses an odd number of sides.
float depthInside() {
  float nearest = 1e30;
  bool isInside = false;
  vec2 from = toPoint(points.y);
  for (int index = points.x; index <= points.y; index++) {
    vec2 to = toPoint(index);
    vec2 side = to - from;
    vec2 gap = from + side * clamp(-dot(from, side) / max(dot(side, side), 1e-12), 0.0, 1.0);
    nearest = min(nearest, dot(gap, gap));
    bool spans = (from.y > 0.0) != (to.y > 0.0);
    if (spans && (from.x * side.y > from.y * side.x) == (side.y > 0.0)) isInside = !isInside;
    from = to;
  }
  return isInside ? sqrt(nearest) : -sqrt(nearest);
}

void main() {
  float depth = depthInside();
  float outer = clamp(depth + 0.5, 0.0, 1.0);
  float inner = clamp(depth - max(border, 0.0) + 0.5, 0.0, 1.0);
  pixel = fill * inner + (edge + fill * (1.0 - edge.a)) * (outer - inner);
}
`;

export function create({ world, options }: FeatureContext): Feature {
  return {
    painters(shared) {
      const uniforms = createUniforms(drawable, shared, "outlines");
      const brush = createBrush(drawable, uniforms, { vertex, fragment });
      const outlines = new Outlines(world, (error) => (options.onError ?? reportError)(error));
      const painter: Painter = {
        drawable,
        uniforms,
        prepare(feed) {
          outlines.update(feed.members);
          feed.mirror("header").follow(outlines.starts, feed.members.spans);
          uniforms.outlines.value = outlines.texture;
          return true;
        },
        brushFor: () => brush,
        dispose() {
          brush.material.dispose();
          outlines.texture.dispose();
        },
      };
      return [painter];
    },
  };
}

export const createForCopies = create;
