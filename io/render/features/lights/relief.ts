import { Vector2 } from "three";
import { Frames, Sprite } from "tickloom/components/graphics";
import { Lighting, NormalMaps } from "tickloom/components/lights";
import type { FeatureContext } from "../../feature.ts";
import type { Feed } from "../../feed/feed.ts";
import type { Batch } from "../../feed/order.ts";
import { type Brush, createMaterial, type Uniforms } from "../../painters/painter.ts";
import { SpriteAtlas } from "../../pictures/sprite-atlas.ts";
import { recordsGlsl } from "../../pictures/textures.ts";
import { LIGHT_MAP_GLSL } from "./light-map.ts";

const VARYINGS = (direction: string) => /* glsl */ `
// As the sprite's own, but in the atlas of normal maps. The page is -1 if it has none.
${direction} vec2 normalTexel;
flat ${direction} vec4 normalLimits;
// The level is -1 for square pixels.
flat ${direction} vec2 normalPageAndLevel;
// Where the picture's rightward and upward point on the canvas.
flat ${direction} vec4 normalAxes;
`;

const VERTEX = /* glsl */ `
${recordsGlsl("normalRecords", "normalCell")}
${VARYINGS("out")}

vec2 pictureToCanvas(vec2 way) { return turnedBy(turn, (swaps ? way.yx : way) * flips * sign(stretch)); }

void main() {
  beforeRelief();
  vec4 normalArea = normalCell(u16(frame), 0);
  vec4 storage = normalCell(u16(frame), 3);
  float level = max(0.0, reading.y + floor(log2(max(normalArea.z, 1.0) / area.z) + 0.5));
  float block = exp2(level);
  normalTexel = normalArea.xy + (texel - area.xy) / area.zw * normalArea.zw;
  normalLimits = vec4(ceil(normalArea.xy / block) + 0.5, floor((normalArea.xy + normalArea.zw) / block) - 0.5) * block;
  if (storage.w > 0.0) {
    normalTexel = normalTexel.yx;
    normalLimits = normalLimits.yxwz;
  }
  normalPageAndLevel = vec2(normalArea.z > 0.0 ? storage.x : -1.0, level);
  normalAxes = vec4(pictureToCanvas(vec2(1.0, 0.0)), pictureToCanvas(vec2(0.0, -1.0)));
  if (reading.z > 0.0) normalPageAndLevel.y = -1.0;
}
`;

/** The veil will multiply by the light on a flat surface, so this multiplies by the rest. */
const FRAGMENT = /* glsl */ `
${LIGHT_MAP_GLSL}
${VARYINGS("in")}
uniform sampler2D lightRightward, lightUpward;
uniform sampler2DArray normalPages;
uniform vec2 normalPageSize, normalGain;

void main() {
  beforeRelief();
  if (normalPageAndLevel.x < 0.0 || normalGain.x == 0.0) return;
  vec2 at = clamp(normalPageAndLevel.y < 0.0 ? floor(normalTexel) + 0.5 : normalTexel, normalLimits.xy, normalLimits.zw);
  vec4 stored = textureLod(normalPages, vec3(at / normalPageSize, normalPageAndLevel.x), max(0.0, normalPageAndLevel.y));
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
    if (drawable.component !== Sprite || onScreen) return brush;
    const { lowestLayer, highestLayer } = this.context.world.resource(Lighting);
    if (layer < lowestLayer || layer > highestLayer) return brush;
    const plain = brush.quads ?? brush;
    const { uniforms, vertexShader, fragmentShader } = plain.material;
    const shaded = this.#brushes.get(plain) ?? {
      vertices: plain.vertices,
      material: createMaterial(
        { ...uniforms, ...this.#uniforms },
        followedBy(vertexShader, VERTEX),
        followedBy(fragmentShader, FRAGMENT),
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

/** Other features wrap `main` with a macro, and those do not nest. So this renames the outermost. */
function followedBy(shader: string, more: string): string {
  const main = "void main(";
  const at = shader.lastIndexOf(main);
  return `${shader.slice(0, at)}void beforeRelief(${shader.slice(at + main.length)}\n${more}`;
}
