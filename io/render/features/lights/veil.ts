import {
  DstColorFactor,
  FramebufferTexture,
  NoBlending,
  OneFactor,
  OneMinusDstAlphaFactor,
  SrcColorFactor,
  type WebGLRenderer,
  ZeroFactor,
} from "three";
import { Lighting } from "tickloom/components/lights";
import { type Curtain, createCurtain, disposeCurtain } from "../../curtain.ts";
import type { LayeredObject } from "../../feature.ts";
import type { Uniforms } from "../../painters/painter.ts";
import type { View } from "../../view.ts";
import { LIGHT_MAP_GLSL } from "./light-map.ts";

/** Its blending multiplies twice, so that light can also brighten, up to double. */
const SHADE = /* glsl */ `
${LIGHT_MAP_GLSL}
void main() { pixel = vec4(flatLight() * 0.5, 1.0); }
`;

const LIFT = "void main() { pixel = vec4(0.0); }";

const PUT_BACK = /* glsl */ `
uniform sampler2D backdrop;
void main() { pixel = vec4(texelFetch(backdrop, ivec2(gl_FragCoord.xy), 0).rgb, 1.0); }
`;

/**
 * Multiplies what the lit layers have drawn by the light map. Unlit layers below them are lifted
 * off the picture first, and put back underneath afterwards.
 */
export class Veil {
  readonly #backdrop = { value: new FramebufferTexture(1, 1) };
  readonly #shade: Curtain;
  readonly #lift = createCurtain(LIFT, {});
  readonly #putBack = createCurtain(PUT_BACK, { backdrop: this.#backdrop });

  constructor(gl: WebGLRenderer, lightMap: Uniforms) {
    this.#shade = createCurtain(SHADE, lightMap);
    this.#shade.material.setValues({
      blendSrc: DstColorFactor,
      blendDst: SrcColorFactor,
      blendSrcAlpha: ZeroFactor,
      blendDstAlpha: OneFactor,
    });
    this.#lift.material.blending = NoBlending;
    this.#lift.onBeforeRender = () => gl.copyFramebufferToTexture(this.#backdrop.value);
    this.#putBack.material.setValues({ blendSrc: OneMinusDstAlphaFactor, blendDst: OneFactor });
  }

  objects(view: View, lit: { lowestLayer: number; highestLayer: number }): LayeredObject[] {
    const at = (layer: number, object: Curtain) => ({ object, layer, onScreen: false });
    const shade = at(lit.highestLayer + 0.5, this.#shade);
    if (lit.lowestLayer === Lighting.fields.lowestLayer.initial) return [shade];
    if (lit.lowestLayer > lit.highestLayer) return [];
    const { width, height } = this.#backdrop.value.image;
    if (width !== view.width || height !== view.height) {
      this.#backdrop.value.dispose();
      this.#backdrop.value = new FramebufferTexture(view.width, view.height);
    }
    return [at(lit.lowestLayer - 0.5, this.#lift), shade, at(shade.layer, this.#putBack)];
  }

  dispose(): void {
    this.#backdrop.value.dispose();
    [this.#shade, this.#lift, this.#putBack].forEach(disposeCurtain);
  }
}
