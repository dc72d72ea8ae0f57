import { Vector2 } from "three";
import type { Component } from "tickloom";
import { Frames, Sprite } from "tickloom/components/graphics";
import { Lighting, NormalMaps } from "tickloom/components/lights";
import { NineSlice } from "tickloom/components/nine-slice";
import { RepeatingSprite } from "tickloom/components/repeating";
import type { FeatureContext } from "../../feature.ts";
import type { Feed } from "../../feed/feed.ts";
import type { Batch } from "../../feed/order.ts";
import { type Brush, createMaterial, type Uniforms } from "../../painters/painter.ts";
import { SpriteAtlas } from "../../pictures/sprite-atlas.ts";
import { recordsGlsl } from "../../pictures/textures.ts";
import { LIGHT_MAP_GLSL } from "./light-map.ts";

const UPRIGHT = "way * vec2(1.0, -1.0)";

/** The kinds that show frames, and how each takes a `way` in its picture, with y down, to its entity's axes. */
const LAYINGS = new Map<Component, string>([
  [Sprite, "(swaps ? way.yx : way) * flips"],
  [RepeatingSprite, UPRIGHT],
  [NineSlice, UPRIGHT],
]);

const VARYINGS = (direction: string) => /* glsl */ `
// From a texel of the picture to that of its normal map: what to add, after what to multiply by.
flat ${direction} vec4 toNormalTexel;
// The first and last texel centres that may be read.
flat ${direction} vec4 normalLimits;
// The page, or -1 with no map. Then the mipmap level, 1 for square pixels, and 1 if x and y are swapped.
flat ${direction} vec4 normalReading;
// Where the picture's rightward and upward point on the canvas.
flat ${direction} vec4 normalAxes;
`;

const VERTEX = (laying: string) => /* glsl */ `
${recordsGlsl("normalRecords", "normalCell")}
${VARYINGS("out")}

vec2 pictureToCanvas(vec2 way) { return turnedBy(turn, ${laying} * sign(stretch)); }

void main() {
  beforeRelief();
  vec4 normalArea = normalCell(u16(frame), 0);
  vec4 storage = normalCell(u16(frame), 3);
  vec2 density = normalArea.zw / area.zw;
  float level = max(0.0, reading.y + floor(log2(max(density.x, 1e-6)) + 0.5));
  float block = exp2(level);
  toNormalTexel = vec4(normalArea.xy - area.xy * density, density);
  normalLimits = vec4(ceil(normalArea.xy / block) + 0.5, floor((normalArea.xy + normalArea.zw) / block) - 0.5) * block;
  normalReading = vec4(normalArea.z > 0.0 ? storage.x : -1.0, level, reading.z, storage.w);
  normalAxes = vec4(pictureToCanvas(vec2(1.0, 0.0)), pictureToCanvas(vec2(0.0, -1.0)));
}
`;

/** The veil will multiply by the light on a flat surface, so this multiplies by the rest. */
const FRAGMENT = (texelRead: string) => /* glsl */ `
${LIGHT_MAP_GLSL}
${VARYINGS("in")}
uniform sampler2D lightRightward, lightUpward;
uniform sampler2DArray normalPages;
uniform vec2 normalPageSize, normalGain;

void main() {
  beforeRelief();
  if (normalReading.x < 0.0 || normalGain.x == 0.0) return;
  vec2 at = toNormalTexel.xy + ${texelRead} * toNormalTexel.zw;
  at = clamp(normalReading.z > 0.0 ? floor(at) + 0.5 : at, normalLimits.xy, normalLimits.zw);
  if (normalReading.w > 0.0) at = at.yx;
  vec4 stored = textureLod(normalPages, vec3(at / normalPageSize, normalReading.x), normalReading.y);
  // It is premultiplied, and 128 is level. Where it is clear, the surface is flat.
  vec3 facing = stored.rgb * 2.0 - stored.a * (256.0 / 255.0);
  facing = normalize(vec3(mat2(normalAxes) * (facing.xy * normalGain), max(facing.z + 1.0 - stored.a, 0.01)));
  vec3 direct = fromLightMap(lightLevels) * facing.z + fromLightMap(lightRightward) * facing.x + fromLightMap(lightUpward) * facing.y;
  pixel.rgb = min(pixel.rgb * (ambientLight + max(direct, 0.0)) / max(flatLight(), 1e-4), pixel.a);
}
`;

/** Shades sprites by their normal maps, which lie in an atlas of their own with the same frames. */
export class Relief {
  readonly #atlas: SpriteAtlas;
  readonly #gain = { value: new Vector2() };
  readonly #uniforms: Uniforms;
  readonly #brushes = new Map<Brush, Brush>();

  constructor(
    private readonly context: FeatureContext,
    lightMap: Uniforms,
  ) {
    this.#atlas = new SpriteAtlas(context.gl);
    const { pages, records, pageSize } = this.#atlas.uniforms;
    this.#uniforms = {
      ...lightMap,
      normalPages: pages,
      normalRecords: records,
      normalPageSize: pageSize,
      normalGain: this.#gain,
    };
  }

  update(isLit: boolean): void {
    const { world, images } = this.context;
    const { relief, greenIsDown } = world.resource(Lighting);
    this.#gain.value.set(1, greenIsDown ? -1 : 1).multiplyScalar(isLit ? relief : 0);
    const maps = images.tables?.get(NormalMaps);
    if (!maps) return;
    this.#atlas.show(maps);
    this.#atlas.update(world.table(Frames));
  }

  restyle(brush: Brush, { drawable, onScreen }: Feed, { layer }: Batch): Brush {
    const laying = LAYINGS.get(drawable.component);
    if (!laying || onScreen) return brush;
    const { lowestLayer, highestLayer } = this.context.world.resource(Lighting);
    if (layer < lowestLayer || layer > highestLayer) return brush;
    const plain = brush.quads ?? brush;
    const { uniforms, vertexShader, fragmentShader } = plain.material;
    const shaded = this.#brushes.get(plain) ?? {
      vertices: plain.vertices,
      material: createMaterial(
        { ...uniforms, ...this.#uniforms },
        followedBy(vertexShader, VERTEX(laying)),
        followedBy(fragmentShader, FRAGMENT(texelReadIn(fragmentShader))),
      ),
    };
    this.#brushes.set(plain, shaded);
    return shaded;
  }

  dispose(): void {
    this.#atlas.dispose();
    for (const { material } of this.#brushes.values()) material.dispose();
  }
}

/** The variable that holds the texel which was drawn. Inside a game's own shader, its name has a prefix. */
function texelReadIn(shader: string): string {
  return shader.includes("plain_texelRead") ? "plain_texelRead" : "texelRead";
}

/** Other features wrap `main` with a macro, and those do not nest. So this renames the outermost. */
function followedBy(shader: string, more: string): string {
  const main = "void main(";
  const at = shader.lastIndexOf(main);
  return `${shader.slice(0, at)}void beforeRelief(${shader.slice(at + main.length)}\n${more}`;
}
