import { Frames, Sprite } from "tickloom/components/graphics";
import type { Feed } from "../feed/feed.ts";
import type { ImageCache } from "../pictures/image-cache.ts";
import type { SpriteAtlas } from "../pictures/sprite-atlas.ts";
import { RECORDS_GLSL } from "../pictures/textures.ts";
import type { View } from "../view.ts";
import { magnifier } from "./magnifier.ts";
import { createBrush, createUniforms, type Painter, type Uniforms } from "./painter.ts";

const drawable = {
  component: Sprite,
  fields: [
    "frame",
    "width",
    "height",
    "tint",
    "opacity",
    "flipX",
    "flipY",
    "flipDiagonal",
    "pivotX",
    "pivotY",
  ],
};

const VARYINGS = (direction: string) => /* glsl */ `
${direction} vec2 texel;
// Pixels to each of the four edges.
${direction} vec4 toEdges;
// The first and last texel centres that lie wholly in the frame. Nothing outside them is read.
flat ${direction} vec4 limits;
flat ${direction} vec4 shade;
// The page, the mipmap level, and 1 for square pixels.
flat ${direction} vec3 reading;
`;

const vertex = /* glsl */ `
${RECORDS_GLSL}
${VARYINGS("out")}

vec2 sizeOf(vec2 natural) {
  vec2 size = vec2(f32(width), f32(height));
  if (size.x > 0.0) return size.y > 0.0 ? size : natural * size.x / natural.x;
  return size.y > 0.0 ? natural * size.y / natural.y : natural;
}

void chooseTexels(vec4 area, vec2 extent, float page, bool isPixelArt) {
  vec2 shrunk = area.zw / extent;
  float level = floor(log2(max(shrunk.x, shrunk.y)) + (isPixelArt ? 0.0 : 0.4));
  level = max(0.0, min(level, floor(log2(min(area.z, area.w))) - 1.0));
  float size = float(1 << int(level));
  limits = vec4(ceil(area.xy / size) + 0.5, floor((area.xy + area.zw) / size) - 0.5) * size;
  reading = vec3(page, level, isPixelArt && level == 0.0);
  // A pixel centred on the line between two texels must take the same one all along that line.
  if (isPixelArt) texel += shrunk * 0.04;
}

void main() {
  vec2 corner = beginQuad();
  int code = u16(frame);
  // In texels. Unset for a frame whose image is missing.
  vec4 area = cell(code, 0);
  if (area.z == 0.0 || stretch.x * stretch.y == 0.0) {
    hide();
    return;
  }
  // What trimming left, in shares of the whole picture from its top left.
  vec4 kept = cell(code, 1);
  vec4 sizeAndShift = cell(code, 2);
  vec4 storage = cell(code, 3);
  bool swaps = flag(flipDiagonal);
  vec2 size = sizeOf(swaps ? sizeAndShift.yx : sizeAndShift.xy);
  vec2 extent = abs(swaps ? (size * stretch).yx : size * stretch) * (kept.zw - kept.xy);

  // Upright edges are left hard, so that tiles meet. Others get a margin in which to fade.
  vec2 share = corner + (corner * 2.0 - 1.0) * (isSquare ? SEAM : 1.0) / extent;
  toEdges = isSquare ? vec4(1.0) : vec4(share, 1.0 - share) * extent.xyxy + 0.5;
  bool isRotated = storage.y > 0.0;
  texel = area.xy + area.zw * (isRotated ? vec2(1.0 - share.y, share.x) : share);
  chooseTexels(area, isRotated ? extent.yx : extent, storage.x, storage.z > 0.0);
  shade = rgba(tint) * clamp(f32(opacity), 0.0, 1.0);

  vec2 at = mix(kept.xy, kept.zw, share) - 0.5 - sizeAndShift.zw * vec2(1.0, -1.0);
  at = (swaps ? at.yx : at) * vec2(flag(flipX) ? -1.0 : 1.0, flag(flipY) ? 1.0 : -1.0);
  emit(toPixels((at + 0.5 - vec2(f32(pivotX), f32(pivotY))) * size));
}
`;

const fragment = /* glsl */ `
uniform sampler2DArray pages;
uniform float pageSize;
${VARYINGS("in")}

void main() {
  vec2 at = clamp(reading.z > 0.0 ? floor(texel) + 0.5 : texel, limits.xy, limits.zw);
  vec2 nearest = min(toEdges.xy, toEdges.zw);
  float covered = clamp(min(nearest.x, nearest.y), 0.0, 1.0);
  pixel = textureLod(pages, vec3(at / pageSize, reading.x), reading.y) * shade * covered;
}
`;

export function createSpritePainter(
  shared: Uniforms,
  images: ImageCache,
  atlas: SpriteAtlas,
): Painter {
  const uniforms = { ...createUniforms(drawable, shared), ...atlas.uniforms };
  const brush = createBrush(drawable, uniforms, { vertex, fragment });
  return {
    drawable,
    uniforms,
    prepare(feed, view) {
      if (!images.pictures) return false;
      atlas.show(images.pictures);
      if (atlas.hasVectors) demandSharpness(feed, view, atlas);
      atlas.update(feed.world.table(Frames));
      return true;
    },
    brushFor: () => brush,
    dispose: () => brush.material.dispose(),
  };
}

/** Tells the atlas the largest that each picture is on screen. */
function demandSharpness(feed: Feed, view: View, atlas: SpriteAtlas): void {
  const frames = feed.world.table(Frames);
  const { frame, width, height } = feed.world.columns(Sprite);
  const { unitOf, scaleOf } = magnifier(feed, view, view.scale);
  const largest = new Float32Array(frames.names.length + 1);
  for (const id of feed.members.ids) {
    const code = frame[id];
    if (code === 0) continue;
    const row = frames.at(code);
    const whole = row.trim ?? row;
    const size = Math.max(width[id] / whole.width, height[id] / whole.height) || 1;
    largest[code] = Math.max(largest[code], size * unitOf(id) * scaleOf(id));
  }
  for (const [code, density] of largest.entries()) {
    if (density > 1) atlas.demand(frames.at(code).image, density);
  }
}
