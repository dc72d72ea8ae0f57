import { FramebufferTexture, type WebGLRenderer } from "three";
import type { BlendName } from "../../painters/blending.ts";

const hardLight = (under: string, over: string) =>
  `mix(2.0 * ${under} * ${over}, 1.0 - 2.0 * (1.0 - ${under}) * (1.0 - ${over}), step(0.5, ${over}))`;

/** The modes that a GPU's own blending cannot do, as the W3C's "Compositing and Blending" defines them. */
const FORMULAS: Partial<Record<BlendName, string>> = {
  darken: "min(under, over)",
  lighten: "max(under, over)",
  overlay: hardLight("over", "under"),
  hardLight: hardLight("under", "over"),
  softLight: `under + (2.0 * over - 1.0) * mix(
    under * (1.0 - under),
    mix(((16.0 * under - 12.0) * under + 4.0) * under, sqrt(under), step(0.25, under)) - under,
    step(0.5, over))`,
  colourDodge: "min(under / max(1.0 - over, 1e-4), 1.0)",
  colourBurn: "1.0 - min((1.0 - under) / max(over, 1e-4), 1.0)",
  difference: "abs(under - over)",
  exclusion: "under + over - 2.0 * under * over",
};

/**
 * For a mode that needs the backdrop, GLSL for `blended(pixel)`. It gives the premultiplied colour
 * to draw normally in the pixel's place.
 */
export function backdropGlsl(mode: BlendName): string | undefined {
  const formula = FORMULAS[mode];
  if (!formula) return undefined;
  return /* glsl */ `
uniform sampler2D backdrop;

vec4 blended(vec4 source) {
  vec4 behind = texelFetch(backdrop, ivec2(gl_FragCoord.xy), 0);
  vec3 under = min(behind.rgb / max(behind.a, 1e-4), 1.0);
  vec3 over = min(source.rgb / max(source.a, 1e-4), 1.0);
  return vec4(mix(over, ${formula}, behind.a) * source.a, source.a);
}`;
}

/** A copy of what has been drawn so far, since a shader cannot read the picture that it draws on. */
export class Backdrop {
  readonly uniform = { value: new FramebufferTexture(1, 1) };

  renew(gl: WebGLRenderer): void {
    const { width, height } = gl.getRenderTarget() ?? gl.domElement;
    const { image } = this.uniform.value;
    if (image.width !== width || image.height !== height) {
      this.dispose();
      this.uniform.value = new FramebufferTexture(width, height);
    }
    gl.copyFramebufferToTexture(this.uniform.value);
  }

  dispose(): void {
    this.uniform.value.dispose();
  }
}
