import { RECORDS_GLSL } from "../pictures/textures.ts";
import type { Shaders } from "./painter.ts";

const LOOK = (direction: string) => /* glsl */ `
// The first and last texel centres that lie wholly in the frame. Nothing outside them is read.
flat ${direction} vec4 limits;
flat ${direction} vec4 shade;
// The page, the mipmap level, 1 for square pixels, and 1 if x and y are swapped on the page.
flat ${direction} vec4 reading;
`;

/** A share is a place in the frame, from (0, 0) at its top left to (1, 1). */
const VERTEX = /* glsl */ `
${RECORDS_GLSL}
${LOOK("out")}

// In texels. Unset for a frame whose image is missing.
vec4 area;
// What trimming left, in shares of the whole picture from its top left.
vec4 kept;
// The size is in the entity's units, and the extent in pixels along the frame's own axes.
vec2 size, extent, pivot, shift, flips, firstTexel;
bool swaps, isRotated;

vec2 sizeOf(vec2 natural) {
  vec2 size = vec2(f32(width), f32(height));
  if (size.x > 0.0) return size.y > 0.0 ? size : natural * size.x / natural.x;
  return size.y > 0.0 ? natural * size.y / natural.y : natural;
}

void chooseTexels(float page, bool isPixelArt, float isTransposed) {
  vec2 shrunk = area.zw / (isRotated ? extent.yx : extent);
  float level = floor(log2(max(shrunk.x, shrunk.y)) + (isPixelArt ? 0.0 : 0.4));
  level = max(0.0, min(level, floor(log2(min(area.z, area.w))) - 1.0));
  float size = float(1 << int(level));
  limits = vec4(ceil(area.xy / size) + 0.5, floor((area.xy + area.zw) / size) - 0.5) * size;
  reading = vec4(page, level, isPixelArt && level == 0.0, isTransposed);
  firstTexel = area.xy + vec2(isRotated ? area.z : 0.0, 0.0);
  // A pixel centred on the line between two texels must take the same one all along that line.
  if (isPixelArt) firstTexel += shrunk * 0.04;
}

// Gives whether there is anything to draw.
bool readSprite() {
  int code = u16(frame);
  area = cell(code, 0);
  kept = cell(code, 1);
  vec4 sizeAndShift = cell(code, 2);
  vec4 storage = cell(code, 3);
  swaps = flag(flipDiagonal);
  isRotated = storage.y > 0.0;
  size = sizeOf(swaps ? sizeAndShift.yx : sizeAndShift.xy);
  extent = abs(swaps ? (size * stretch).yx : size * stretch) * (kept.zw - kept.xy);
  pivot = pivotIn(size, vec2(f32(pivotX), f32(pivotY)));
  shift = sizeAndShift.zw * vec2(1.0, -1.0);
  flips = vec2(flag(flipX) ? -1.0 : 1.0, flag(flipY) ? 1.0 : -1.0);
  chooseTexels(storage.x, storage.z > 0.0, storage.w);
  shade = rgba(tint) * clamp(f32(opacity), 0.0, 1.0);
  return area.z != 0.0 && stretch.x * stretch.y != 0.0;
}

vec2 texelsIn(vec2 share) { return area.zw * (isRotated ? vec2(-share.y, share.x) : share); }

// In the entity's units, from its position.
vec2 offsetOf(vec2 share) {
  vec2 at = mix(kept.xy, kept.zw, share) - 0.5 - shift;
  return ((swaps ? at.yx : at) * flips + 0.5 - pivot) * size;
}
`;

const FRAGMENT = /* glsl */ `
uniform sampler2DArray pages;
uniform vec2 pageSize;
${LOOK("in")}

// For normal maps.
vec2 texelRead;

vec4 colourAt(vec2 texel) {
  texelRead = texel;
  vec2 at = clamp(reading.z > 0.0 ? floor(texel) + 0.5 : texel, limits.xy, limits.zw);
  if (reading.w > 0.0) at = at.yx;
  return textureLod(pages, vec3(at / pageSize, reading.x), reading.y) * shade;
}
`;

export const SPRITE_QUADS: Shaders = {
  vertex: /* glsl */ `
${VERTEX}
out vec2 texel;
// Pixels to each of the four edges.
out vec4 toEdges;

void main() {
  vec2 corner = beginQuad();
  if (!readSprite()) {
    hide();
    return;
  }
  // Upright edges are left hard, so that tiles meet. Others get a margin in which to fade.
  vec2 share = corner + (corner * 2.0 - 1.0) * (isSquare ? SEAM : 1.0) / extent;
  toEdges = isSquare ? vec4(1.0) : vec4(share, 1.0 - share) * extent.xyxy + 0.5;
  texel = firstTexel + texelsIn(share);
  emit(toPixels(offsetOf(share)));
}
`,
  fragment: /* glsl */ `
${FRAGMENT}
in vec2 texel;
in vec4 toEdges;

void main() {
  vec2 nearest = min(toEdges.xy, toEdges.zw);
  pixel = colourAt(texel) * clamp(min(nearest.x, nearest.y), 0.0, 1.0);
}
`,
};

/** The same picture, for sprites that are neither turned nor scaled. */
export const SPRITE_POINTS: Shaders = {
  vertices: 1,
  vertex: /* glsl */ `
${VERTEX}
// The middle of the pixels that it covers, and half of their width and height.
flat out vec4 box;
// The texel there, and the texels in a pixel rightward and in one upward.
flat out vec2 middleTexel;
flat out vec4 slopes;

vec2 texelsAcross(vec2 part) { return texelsIn(swaps ? part.yx : part); }

void main() {
  findEntity(gl_VertexID);
  bool shows = readSprite();
  vec2 start = origin + offsetOf(vec2(0.0)) * stretch;
  vec2 span = (swaps ? extent.yx : extent) * flips;
  vec2 low = ceil(min(start, start + span) - 0.5 - SEAM);
  vec2 high = ceil(max(start, start + span) - 0.5 + SEAM);
  box = vec4(low + high, high - low) / 2.0;
  middleTexel = firstTexel + texelsAcross((box.xy - start) / span);
  slopes = vec4(texelsAcross(vec2(1.0 / span.x, 0.0)), texelsAcross(vec2(0.0, 1.0 / span.y)));

  gl_PointSize = 2.0 * max(box.z, box.w);
  // Some GPUs drop a point whose centre is off the canvas. Moved onto it, it still covers the rest.
  emit(clamp(low + gl_PointSize / 2.0, vec2(0.25), canvasSize - 0.25));
  if (!shows || !all(lessThan(max(low, 0.0), min(high, canvasSize)))) hide();
}
`,
  fragment: /* glsl */ `
${FRAGMENT}
flat in vec4 box;
flat in vec2 middleTexel;
flat in vec4 slopes;

void main() {
  vec2 offset = gl_FragCoord.xy - box.xy;
  vec2 inside = step(abs(offset), box.zw);
  pixel = colourAt(middleTexel + slopes.xy * offset.x + slopes.zw * offset.y) * (inside.x * inside.y);
}
`,
};
