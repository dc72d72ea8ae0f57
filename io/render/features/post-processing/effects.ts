import { LinearFilter, Texture } from "three";
import { ColourGrade } from "tickloom/components/post-processing";
import type { FeatureContext } from "../../feature.ts";
import type { Uniforms } from "../../painters/painter.ts";
import { createShaderPass, type Pass } from "./pass.ts";

const VIGNETTE = /* glsl */ `
vec4 shade(vec2 uv) {
  float toCorner = length(uv - 0.5) / length(vec2(0.5));
  float amount = smoothstep(Vignette.radius, 1.001, toCorner) * Vignette.strength;
  return vec4(Vignette.colour.rgb, Vignette.colour.a * amount);
}
`;

const COLOUR_GRADE = /* glsl */ `
// Red runs rightward in each square, green downward, and blue from one square to the next.
vec3 lookUp(vec3 colour) {
  vec2 strip = vec2(textureSize(lookupTable, 0));
  if (strip.y < 2.0) return colour;
  vec3 cell = colour * (strip.y - 1.0);
  vec2 at = cell.rg + 0.5;
  vec3 below = textureLod(lookupTable, (at + vec2(floor(cell.b) * strip.y, 0.0)) / strip, 0.0).rgb;
  vec3 above = textureLod(lookupTable, (at + vec2(ceil(cell.b) * strip.y, 0.0)) / strip, 0.0).rgb;
  return mix(below, above, fract(cell.b));
}

vec4 shade(vec2 uv) {
  vec3 colour = (picture(uv).rgb * ColourGrade.brightness - 0.5) * ColourGrade.contrast + 0.5;
  float grey = dot(colour, vec3(0.2126, 0.7152, 0.0722));
  colour = clamp(mix(vec3(grey), colour, ColourGrade.saturation), 0.0, 1.0);
  colour = mix(ColourGrade.shadows.rgb, ColourGrade.highlights.rgb, colour);
  return vec4(lookUp(colour), ColourGrade.strength);
}
`;

/** A built-in effect is written as a game's own pass is, and is off while its strength is 0. */
export function createEffect(
  context: FeatureContext,
  name: string,
  source: string,
  textures?: Uniforms,
): Pass | undefined {
  const entry = { shader: { file: name, source }, while: `${name}.strength` };
  return createShaderPass(context, entry, textures);
}

export function createVignette(context: FeatureContext): Pass | undefined {
  return createEffect(context, "Vignette", VIGNETTE);
}

export function createColourGrade(context: FeatureContext): Pass | undefined {
  const { world, images } = context;
  const lookupTable: { value: Texture | null } = { value: null };
  const pass = createEffect(context, "ColourGrade", COLOUR_GRADE, { lookupTable });
  return (
    pass && {
      ...pass,
      prepare() {
        const image = images.pictures?.get(world.resource(ColourGrade).lookup ?? "")?.source;
        if (image === lookupTable.value?.image) return;
        lookupTable.value?.dispose();
        lookupTable.value = image ? textureOf(image) : null;
      },
      dispose() {
        pass.dispose();
        lookupTable.value?.dispose();
      },
    }
  );
}

function textureOf(image: TexImageSource): Texture {
  const settings = { flipY: false, generateMipmaps: false, minFilter: LinearFilter };
  return Object.assign(new Texture(image), settings, { needsUpdate: true });
}
