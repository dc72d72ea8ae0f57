import type { WebGLRenderer } from "three";
import { Text } from "tickloom/components/graphics";
import type { ImageCache } from "../pictures/image-cache.ts";
import { FILTERS, LABEL_PAGE, LabelAtlas } from "../pictures/label-atlas.ts";
import { RECORDS_GLSL } from "../pictures/textures.ts";
import { Labeller } from "./labeller.ts";
import { createBrush, createUniforms, type Painter, type Uniforms } from "./painter.ts";

const drawable = {
  component: Text,
  fields: ["size", "colour", "outlineColour", "verticalAlign"],
  derived: ["label"],
};

const VARYINGS = (direction: string) => /* glsl */ `
${direction} vec2 texel;
flat ${direction} vec4 limits, fill, edge;
// The page, the texels down to the outline's picture (0 for none), and how much to sharpen (0 for pixel art).
flat ${direction} vec3 reading;
`;

const vertex = /* glsl */ `
${RECORDS_GLSL}
${VARYINGS("out")}

void main() {
  vec2 corner = beginQuad();
  int number = word(label, id);
  if (number == 0) {
    hide();
    return;
  }
  vec4 area = cell(number, 0);
  vec4 placing = cell(number, 1);
  vec4 storage = cell(number, 2);
  float fontSize = placing.z;
  vec2 pivot = placing.xy + vec2(0.0, placing.w * float(u8(verticalAlign)) / 2.0);
  stretch *= f32(size) / fontSize;
  // A label drawn for this very size is copied pixel for pixel.
  bool isExact = isSquare && all(lessThan(abs(abs(stretch) - 1.0) * fontSize, vec2(0.13)));
  bool isPixelArt = storage.w == ${FILTERS.pixelArt}.0;
  if (isPixelArt) pivot = round(pivot);
  if (isExact) stretch = sign(stretch);
  if (isExact || isPixelArt && isSquare) {
    origin = floor(toPixels((round(pivot) - pivot) * vec2(1.0, -1.0)) + ROUNDING);
    pivot = round(pivot);
  }
  texel = area.xy + corner * area.zw;
  limits = vec4(area.xy + 0.5, area.xy + area.zw - 0.5);
  fill = rgba(colour);
  edge = rgba(outlineColour) * fill.a;
  bool isPainted = storage.z > 0.0;
  if (isPainted) fill = vec4(fill.a);
  float magnified = max(abs(stretch.x), abs(stretch.y));
  // An edge fades over at most two texels, and so over at most two pixels.
  reading = vec3(storage.x, storage.y * area.w, max(1.0, magnified));
  if (storage.w != ${FILTERS.sharpened}.0) reading.z = float(!isPixelArt);
  emit(toPixels((corner * area.zw - pivot) * vec2(1.0, -1.0)));
}
`;

const fragment = /* glsl */ `
uniform sampler2DArray pages;
${VARYINGS("in")}

vec4 read(vec2 at) {
  // A pixel centred on the line between two texels must take the same one all along that line.
  if (reading.z == 0.0) return texelFetch(pages, ivec3(at + 0.01, reading.x), 0);
  vec4 ink = textureLod(pages, vec3(at / ${LABEL_PAGE}.0, reading.x), 0.0);
  return ink / max(ink.a, 1e-4) * clamp((ink.a - 0.5) * reading.z + 0.5, 0.0, 1.0);
}

void main() {
  vec2 at = clamp(texel, limits.xy, limits.zw);
  vec4 letters = read(at);
  pixel = letters * fill;
  if (reading.y > 0.0) pixel += edge * read(at + vec2(0.0, reading.y)).a * (1.0 - letters.a);
}
`;

export function createTextPainter(
  shared: Uniforms,
  gl: WebGLRenderer,
  images: ImageCache,
): Painter {
  const uniforms = createUniforms(drawable, shared, "pages", "records");
  const brush = createBrush(drawable, uniforms, { vertex, fragment });
  const atlas = new LabelAtlas(gl);
  const labeller = new Labeller(atlas);
  return {
    drawable,
    uniforms,
    prepare(feed, view) {
      labeller.update(feed, view, images.fonts?.typefacesOf(feed.world));
      feed.mirror("label").follow(labeller.labels, feed.members.spans);
      uniforms.pages.value = atlas.pages;
      uniforms.records.value = atlas.records.texture;
      return true;
    },
    brushFor: () => brush,
    wantsRedraw: () => labeller.wantsRedraw(),
    onFontsLoaded: () => atlas.clear(),
    dispose() {
      brush.material.dispose();
      atlas.dispose();
    },
  };
}
