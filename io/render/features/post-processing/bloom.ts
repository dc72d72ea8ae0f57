import type { Texture, WebGLRenderTarget } from "three";
import { Bloom } from "tickloom/components/post-processing";
import { createCurtain, disposeCurtain } from "../../curtain.ts";
import type { FeatureContext } from "../../feature.ts";
import { createEffect } from "./effects.ts";
import { createTarget, type Pass, paint } from "./pass.ts";

/** Pixels along the shorter side of the sharpest blur. It is fixed, so the glow looks the same on any screen. */
const SHARPEST = 256;
/** Blurs, each half the size of the last. */
const LEVELS = 6;

const BLUR = /* glsl */ `
uniform sampler2D source;
uniform vec2 targetSize;
// What is darker than this is left out. It is negative for every blur but the first.
uniform float threshold;
uniform float reach, opacity;

vec3 tap(vec2 offset) {
  vec3 colour = textureLod(source, (gl_FragCoord.xy + offset * reach) / targetSize, 0.0).rgb;
  if (threshold < 0.0) return colour;
  float brightest = max(colour.r, max(colour.g, colour.b));
  return colour * smoothstep(threshold, mix(threshold, 1.0, 0.6) + 0.001, brightest);
}

void main() {
  vec3 sum = tap(vec2(0.0)) * 4.0;
  sum += (tap(vec2(1, 0)) + tap(vec2(-1, 0)) + tap(vec2(0, 1)) + tap(vec2(0, -1))) * 2.0;
  sum += tap(vec2(1, 1)) + tap(vec2(-1, 1)) + tap(vec2(1, -1)) + tap(vec2(-1, -1));
  pixel = vec4(sum / 16.0, 1.0) * opacity;
}
`;

/** The glow is screened over the picture, so that it never burns out to a flat white. */
const GLOW = /* glsl */ `
vec4 shade(vec2 uv) {
  vec3 light = textureLod(glow, onCanvas(uv), 0.0).rgb * Bloom.strength * 2.0;
  return vec4(1.0 - (1.0 - picture(uv).rgb) * exp(-light), 1.0);
}
`;

/** Blurs the bright parts into ever smaller targets, and then blends each back into the one before. */
export function createBloom(context: FeatureContext): Pass | undefined {
  const { world, gl } = context;
  const levels = Array.from({ length: LEVELS }, createTarget);
  const pass = createEffect(context, "Bloom", GLOW, { glow: { value: levels[0].texture } });
  if (!pass) return undefined;
  const uniforms = {
    source: { value: levels[0].texture },
    targetSize: { value: [1, 1] },
    threshold: { value: 0 },
    reach: { value: 1 },
    opacity: { value: 1 },
  };
  const curtain = createCurtain(BLUR, uniforms);

  /** `reach` is how far apart it looks, in the target's pixels. */
  function blur(from: Texture, to: WebGLRenderTarget, reach: number, opacity = 1, threshold = -1) {
    uniforms.source.value = from;
    uniforms.targetSize.value = [to.width, to.height];
    uniforms.threshold.value = threshold;
    uniforms.reach.value = reach;
    uniforms.opacity.value = opacity;
    gl.setRenderTarget(to);
    paint(gl, curtain);
  }

  return {
    ...pass,
    prepare(picture, { width, height }) {
      const { threshold, spread } = world.resource(Bloom);
      for (const [index, level] of levels.entries()) {
        const shrink = SHARPEST / Math.min(width, height) / 2 ** index;
        const side = (pixels: number) => Math.min(Math.ceil(pixels * shrink), 8 * SHARPEST);
        level.setSize(side(width), side(height));
      }
      blur(picture, levels[0], 0.4, 1, Math.max(threshold, 0));
      for (let index = 1; index < LEVELS; index++) {
        blur(levels[index - 1].texture, levels[index], 0.75);
      }
      for (let index = LEVELS - 1; index > 0; index--) {
        blur(levels[index].texture, levels[index - 1], 1.5, spread);
      }
    },
    dispose() {
      disposeCurtain(curtain);
      for (const part of [pass, ...levels]) part.dispose();
    },
  };
}
