// Repeating sprites and nine-slice panels are each one box, whose fragment shader works out which part
// of a frame to show. A share is a place in the whole picture, from (0, 0) at its top left to (1, 1).

import { Frames } from "tickloom/components/graphics";
import type { Feature, FeatureContext } from "../feature.ts";
import type { Drawable, Feed } from "../feed/feed.ts";
import { RECORDS_GLSL } from "../pictures/textures.ts";
import type { View } from "../view.ts";
import { magnifier } from "./magnifier.ts";
import { createBrush, createUniforms, type Painter, type Shaders } from "./painter.ts";

const VARYINGS = (direction: string) => /* glsl */ `
${direction} vec2 fromCentre;
flat ${direction} vec4 halfSizeAndUnit, shade;
// In texels: what trimming left of the picture. Then its share (0, 0), and what a whole share adds.
flat ${direction} vec4 area, spread;
// The page, the mipmap level, 1 for square pixels, and 1 if x and y are swapped on the page.
flat ${direction} vec4 reading;
flat ${direction} float isRotated, hardEdges;
`;

export const FRAMED_VERTEX = /* glsl */ `
${RECORDS_GLSL}
${VARYINGS("out")}

// The whole picture's size, in its own pixels.
vec2 natural;

// Gives whether there is anything to draw.
bool readFrame() {
  int code = u16(frame);
  area = cell(code, 0);
  if (area.z == 0.0 || stretch.x * stretch.y == 0.0) return false;
  vec4 kept = cell(code, 1);
  vec4 storage = cell(code, 3);
  natural = cell(code, 2).xy;
  isRotated = storage.y;
  if (isRotated > 0.0) kept = vec4(1.0 - kept.w, kept.x, 1.0 - kept.y, kept.z);
  vec2 whole = area.zw / (kept.zw - kept.xy);
  spread = vec4(area.xy - kept.xy * whole, whole);
  reading = vec4(storage.x, 0.0, storage.zw);
  shade = rgba(tint) * clamp(f32(opacity), 0.0, 1.0);
  return true;
}

// All in the entity's own units. The last is the size at which the whole picture is drawn.
void emitFramed(vec2 corner, vec2 centre, vec2 halfSize, vec2 pictureSize) {
  vec2 unit = abs(stretch);
  vec2 shrunk = (isRotated > 0.0 ? spread.wz : spread.zw) / (pictureSize * unit);
  float level = floor(log2(max(shrunk.x, shrunk.y)) + (reading.z > 0.0 ? 0.0 : 0.4));
  reading.y = max(0.0, min(level, floor(log2(min(area.z, area.w))) - 1.0));
  if (reading.y > 0.0) reading.z = 0.0;
  // Upright edges are left hard, so that neighbours meet. Others get a margin in which to fade.
  hardEdges = float(isSquare);
  halfSizeAndUnit = vec4(halfSize, unit);
  fromCentre = (corner * 2.0 - 1.0) * (halfSize + (isSquare ? SEAM : 1.0) / unit);
  emit(toPixels(centre + fromCentre));
}
`;

export const FRAMED_FRAGMENT = /* glsl */ `
uniform sampler2DArray pages;
uniform vec2 pageSize;
${VARYINGS("in")}

// This pixel's place from the box's centre, rightward and downward.
vec2 placeInBox() {
  // A pixel centred on the line between two texels must take the same one all along that line.
  return fromCentre * vec2(1.0, -1.0) + reading.z * 0.04 / halfSizeAndUnit.zw;
}

// For normal maps.
vec2 texelRead;

vec2 texelOf(vec2 share) { return spread.xy + spread.zw * (isRotated > 0.0 ? vec2(1.0 - share.y, share.x) : share); }

vec4 colourAt(vec2 share) {
  vec2 texel = texelOf(share);
  if (texel != clamp(texel, area.xy, area.xy + area.zw)) return vec4(0.0);
  float grain = exp2(reading.y);
  vec4 limits = vec4(ceil(area.xy / grain) + 0.5, floor((area.xy + area.zw) / grain) - 0.5) * grain;
  vec2 at = clamp(reading.z > 0.0 ? floor(texel) + 0.5 : texel, limits.xy, limits.zw);
  return textureLod(pages, vec3((reading.w > 0.0 ? at.yx : at) / pageSize, reading.x), reading.y);
}

// The finished pixel, from the part of the picture between two shares. Along an axis where it repeats,
// its edge blends into the opposite one, as if the next copy lay beside it in the texture.
vec4 paintPart(vec2 share, vec2 low, vec2 high, vec2 repeats) {
  vec2 texelSize = min(exp2(reading.y) / (isRotated > 0.0 ? spread.wz : spread.zw), high - low);
  vec2 near = clamp(share, low + texelSize / 2.0, high - texelSize / 2.0);
  vec2 far = low + high - near;
  vec2 blend = abs(share - near) / max(texelSize, 1e-9) * repeats * (1.0 - reading.z);
  texelRead = texelOf(near);
  vec4 colour = colourAt(near);
  if (blend != vec2(0.0)) {
    vec4 beyond = mix(colourAt(vec2(near.x, far.y)), colourAt(far), blend.x);
    colour = mix(mix(colour, colourAt(vec2(far.x, near.y)), blend.x), beyond, blend.y);
  }
  vec2 inside = 0.5 + (halfSizeAndUnit.xy - abs(fromCentre)) * halfSizeAndUnit.zw;
  return colour * shade * clamp(min(inside.x, inside.y), hardEdges, 1.0);
}
`;

export interface FramedKind {
  /** It has the fields `frame`, `tint` and `opacity`. */
  readonly drawable: Drawable;
  readonly shaders: Shaders;
  /** The most units that a pixel of an entity's frame is meant to take. */
  pixelSizeOf(id: number): number;
}

export function drawFramed({ world, images, atlas }: FeatureContext, kind: FramedKind): Feature {
  const { drawable } = kind;
  const frames = world.table(Frames);

  function demandSharpness(feed: Feed, view: View): void {
    const frame = world.columns(drawable.component).frame as Uint16Array;
    const { unitOf, scaleOf } = magnifier(feed, view, view.scale);
    for (const id of feed.members.ids) {
      if (frame[id] === 0) continue;
      atlas.demand(frames.at(frame[id]).image, kind.pixelSizeOf(id) * unitOf(id) * scaleOf(id));
    }
  }

  return {
    painters(shared): Painter[] {
      const uniforms = { ...createUniforms(drawable, shared), ...atlas.uniforms };
      const brush = createBrush(drawable, uniforms, kind.shaders);
      const prepare = (feed: Feed, view: View) => {
        if (!images.pictures) return false;
        atlas.show(images.pictures);
        if (atlas.hasVectors) demandSharpness(feed, view);
        atlas.update(frames);
        return true;
      };
      const dispose = () => brush.material.dispose();
      return [{ drawable, uniforms, prepare, brushFor: () => brush, dispose }];
    },
  };
}
