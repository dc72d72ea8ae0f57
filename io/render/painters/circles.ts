import { Circle } from "tickloom/components/graphics";
import { isUnscaled, watchLargest } from "./largest.ts";
import { createBrush, createUniforms, type Painter, type Uniforms } from "./painter.ts";
import { BOX_FRAGMENT, BOX_VERTEX } from "./rounded-box.ts";

/** In pixels. Some GPUs draw no point wider than 63. */
const LARGEST_POINT_RADIUS = 30;

const drawable = { component: Circle, fields: ["radius", "colour", "outline", "outlineColour"] };

const QUAD_VERTEX = /* glsl */ `
${BOX_VERTEX}

void main() {
  vec2 corner = beginQuad();
  float size = f32(radius);
  fill = rgba(colour);
  edge = rgba(outlineColour);
  emitBox(corner, origin, vec2(size), size, f32(outline));
}
`;

const POINT_VERTEX = /* glsl */ `
// The centre, the radius, and the radius inside the outline.
flat out vec4 disc;
flat out vec4 fill, edge;

// Pixels. A smaller dot is drawn this large and fainter, so that it does not flicker.
const float SMALLEST = 0.5;

void main() {
  findEntity(gl_VertexID);
  float size = f32(radius) * stretch.x;
  float drawn = max(size, SMALLEST);
  // Some GPUs drop a point whose centre is off the canvas. Moved onto it, it still covers the rest.
  vec2 onCanvas = clamp(origin, vec2(0.25), canvasSize - 0.25);
  gl_PointSize = 2.0 * drawn + 1.0;
  if (!(size > 0.0 && distance(onCanvas, origin) < drawn + 1.0)) {
    hide();
    return;
  }
  float faint = size * size / (drawn * drawn);
  float border = f32(outline) * stretch.x;
  disc = vec4(origin, drawn, border < size ? drawn - border : -1.0);
  fill = rgba(colour);
  edge = fill;
  if (border > 0.0) {
    edge = rgba(outlineColour);
    edge += fill * (1.0 - edge.a);
  }
  fill *= faint;
  edge *= faint;
  emit(onCanvas);
}
`;

const POINT_FRAGMENT = /* glsl */ `
flat in vec4 disc;
flat in vec4 fill, edge;

void main() {
  vec2 covered = clamp(disc.zw + 0.5 - distance(gl_FragCoord.xy, disc.xy), 0.0, 1.0);
  pixel = fill * covered.y + edge * (covered.x - covered.y);
}
`;

/** A layer of small, unscaled circles is drawn as points: one vertex each instead of six. */
export function createCirclePainter(shared: Uniforms): Painter {
  const uniforms = createUniforms(drawable, shared);
  const quads = createBrush(drawable, uniforms, { vertex: QUAD_VERTEX, fragment: BOX_FRAGMENT });
  const points = createBrush(
    drawable,
    uniforms,
    {
      vertex: POINT_VERTEX,
      fragment: POINT_FRAGMENT,
      vertices: 1,
    },
    quads,
  );
  const largestRadius = watchLargest(["radius"], ({ world }) => {
    const { radius } = world.columns(Circle);
    return (id) => radius[id];
  });

  return {
    drawable,
    uniforms,
    brushFor(feed, batch, view) {
      if (!isUnscaled(feed)) return quads;
      return largestRadius(feed, batch) * view.scale <= LARGEST_POINT_RADIUS ? points : quads;
    },
    dispose() {
      quads.material.dispose();
      points.material.dispose();
    },
  };
}
