import { Camera, type Texture, type WebGLRenderer, WebGLRenderTarget } from "three";
import { switchesIn } from "../../../../systems/post-processing/passes-key.ts";
import type { ShaderFile } from "../../../../systems/shaders/source.ts";
import { type Curtain, createCurtain, disposeCurtain } from "../../curtain.ts";
import type { FeatureContext } from "../../feature.ts";
import type { Uniforms } from "../../painters/painter.ts";
import { UserShader } from "../../user-shader.ts";
import { boxOf, type View } from "../../view.ts";

/** One step of post-processing. */
export interface Pass {
  isOn(): boolean;
  /** Work on targets of its own, before `draw`. */
  prepare?(picture: Texture, view: View): void;
  /** Draws the changed picture to the present target. */
  draw(picture: Texture, view: View, alpha: number): void;
  dispose(): void;
}

/** `uv` runs from 0 to 1 between the letterbox's bars. */
const HOST = /* glsl */ `
uniform sampler2D pictureSoFar;
uniform vec4 screenBox;
uniform vec2 size;

vec2 onCanvas(vec2 uv) {
  vec2 at = screenBox.xy + clamp(uv * screenBox.zw, vec2(0.5), screenBox.zw - 0.5);
  return at / vec2(textureSize(pictureSoFar, 0));
}

vec4 picture(vec2 uv) { return vec4(textureLod(pictureSoFar, onCanvas(uv), 0.0).rgb, 1.0); }

void main() {
  vec2 uv = (gl_FragCoord.xy - screenBox.xy) / screenBox.zw;
  vec4 shaded = clamp(shade(uv), 0.0, 1.0);
  pixel = vec4(shaded.a < 1.0 ? mix(picture(uv).rgb, shaded.rgb, shaded.a) : shaded.rgb, 1.0);
}
`;

/** three.js asks for one, and no shader here reads it. */
const NO_CAMERA = new Camera();

/** Undefined if it does not compile. `textures` names those that a built-in effect reads. */
export function createShaderPass(
  context: FeatureContext,
  entry: { readonly shader: ShaderFile; readonly while?: string },
  textures: Uniforms = {},
): Pass | undefined {
  const { world, gl } = context;
  const shader = new UserShader(context, entry.shader, "pass");
  const samplers = Object.keys(textures).map((name) => `uniform sampler2D ${name};`);
  const fragment = shader.fragmentIn([...samplers, HOST].join("\n"));
  if (fragment === undefined) return undefined;
  const uniforms: Uniforms = {
    ...shader.uniforms,
    ...textures,
    pictureSoFar: { value: null },
    screenBox: { value: null },
    size: { value: null },
  };
  const curtain = createCurtain(fragment, uniforms);
  const [resource, key = ""] = switchesIn(world.scene.catalogue).get(entry.while ?? "") ?? [];
  return {
    isOn: () => !resource || Boolean(world.resource(resource)[key]),
    draw(picture, view, alpha) {
      const { x, y, width, height } = boxOf(view);
      shader.update(view, alpha);
      uniforms.pictureSoFar.value = picture;
      uniforms.screenBox.value = [x, y, width, height];
      uniforms.size.value = [width / view.screenScale, height / view.screenScale];
      paint(gl, curtain);
    },
    dispose: () => disposeCurtain(curtain),
  };
}

export function createTarget(): WebGLRenderTarget {
  return new WebGLRenderTarget(1, 1, { depthBuffer: false });
}

export function paint(gl: WebGLRenderer, curtain: Curtain): void {
  gl.render(curtain, NO_CAMERA);
}
