import {
  BufferGeometry,
  HalfFloatType,
  Mesh,
  Vector2,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { packColour } from "tickloom";
import { type Curtain, disposeCurtain } from "../../curtain.ts";
import { channelsOf } from "../../frame.ts";
import { blendingOf } from "../../painters/blending.ts";
import { createMaterial, PRECISION, type Uniforms } from "../../painters/painter.ts";
import { boxOf, type View } from "../../view.ts";
import { paint } from "../post-processing/pass.ts";
import { LAMPS_GLSL } from "./lamps.ts";
import { SHADOW_MAP_GLSL } from "./shadow-map.ts";

/** Gives a shader the light at its pixel, with the uniforms of a `LightMap`. */
export const LIGHT_MAP_GLSL = /* glsl */ `
uniform sampler2D lightLevels;
uniform vec2 lightMapScale;
uniform vec3 ambientLight;

vec3 fromLightMap(sampler2D map) { return textureLod(map, gl_FragCoord.xy * lightMapScale, 0.0).rgb; }
// What falls on a flat surface.
vec3 flatLight() { return ambientLight + fromLightMap(lightLevels); }
`;

const VARYINGS = (direction: string) => /* glsl */ `
// From the lamp, in shares of its radius.
${direction} vec2 offset;
// As the lamps list them, but the shape's z is its row of the shadow map.
flat ${direction} vec4 colour, beam, shape;
uniform vec2 viewTurn;

vec2 alongCanvas(vec2 it) { return it.x * viewTurn + it.y * vec2(-viewTurn.y, viewTurn.x); }
`;

/** An octagon around each lamp, in six triangles. It has a sixth fewer pixels than a square. */
const VERTICES = 18;

const VERTEX = /* glsl */ `
${PRECISION}
${LAMPS_GLSL}
${VARYINGS("out")}
uniform vec2 canvasSize;
uniform float viewScale;

void main() {
  int lamp = gl_VertexID / ${VERTICES};
  int vertex = gl_VertexID % ${VERTICES};
  float angle = float(vertex % 3 == 0 ? 0 : vertex / 3 + vertex % 3) * 0.7853981634;
  vec4 place = lampPlace(lamp);
  offset = vec2(cos(angle), sin(angle)) * 1.083;
  colour = lampColour(lamp);
  beam = lampBeam(lamp);
  shape = vec4(lampShape(lamp).xy, place.w, 0.0);
  gl_Position = vec4(alongCanvas(place.xy + offset * place.z) * viewScale * 2.0 / canvasSize, 0.0, 1.0);
}
`;

/**
 * For normal maps, it also adds up how much more light a surface would get for facing right, and
 * for facing up. That is done for each colour, so a red lamp and a blue one each keep their side.
 */
const FRAGMENT = (hasSlopes: boolean) => /* glsl */ `
${PRECISION}
${SHADOW_MAP_GLSL}
${VARYINGS("in")}
layout(location = 0) out vec4 level;
${hasSlopes ? "layout(location = 1) out vec4 rightward;\nlayout(location = 2) out vec4 upward;" : ""}

void main() {
  float away = max(length(offset), 1e-6);
  float inBeam = smoothstep(beam.z, beam.w + 1e-4, dot(offset, beam.xy) / away);
  if (away >= 1.0 || inBeam == 0.0) discard;
  float share = pow(1.0 - away, colour.w) * inBeam * unshadowed(int(shape.z), offset, shape.x);
  level = vec4(colour.rgb * share, 0.0);
  // A lamp that is nearly level with the picture would otherwise burn every edge white.
  vec2 slope = -alongCanvas(offset) / max(shape.y, length(vec2(away, shape.y)) * 0.5);
  ${hasSlopes ? "rightward = level * slope.x;\nupward = level * slope.y;" : ""}
}
`;

/** The sum of all lamps over the canvas, in fewer pixels than it has. */
export class LightMap {
  readonly uniforms: Uniforms;
  readonly #target: WebGLRenderTarget;
  readonly #lamps: Curtain;

  /** `given` are the uniforms of the view, the lamps and the shadow map. */
  constructor(
    private readonly gl: WebGLRenderer,
    given: Uniforms,
    hasSlopes: boolean,
  ) {
    const count = hasSlopes ? 3 : 1;
    this.#target = new WebGLRenderTarget(1, 1, { type: HalfFloatType, depthBuffer: false, count });
    this.#target.scissorTest = true;
    const [levels, rightward, upward] = this.#target.textures;
    this.uniforms = {
      lightLevels: { value: levels },
      lightRightward: { value: rightward },
      lightUpward: { value: upward },
      lightMapScale: { value: new Vector2() },
      ambientLight: { value: [0, 0, 0] },
    };
    const material = createMaterial(given, VERTEX, FRAGMENT(hasSlopes));
    material.setValues(blendingOf("add"));
    this.#lamps = new Mesh(new BufferGeometry(), material);
    this.#lamps.frustumCulled = false;
  }

  draw(view: View, lampCount: number, settings: { ambient: string; resolution: number }): void {
    const { gl, uniforms } = this;
    const target = this.#target;
    const scale = Math.min(1, settings.resolution / Math.max(view.width, view.height));
    target.setSize(Math.ceil(view.width * scale), Math.ceil(view.height * scale));
    const { x, y, width, height } = boxOf(view);
    // With a margin for the rounding, and for the blending of neighbours as it is read.
    target.scissor.set(x, y, width, height).multiplyScalar(scale).floor();
    target.scissor.add({ x: -2, y: -2, z: 6, w: 6 });
    const [red, green, blue, opacity] = channelsOf(packColour(settings.ambient));
    uniforms.ambientLight.value = [red * opacity, green * opacity, blue * opacity];
    uniforms.lightMapScale.value.set(1 / view.width, 1 / view.height);

    gl.setRenderTarget(target);
    gl.state.buffers.color.setClear(0, 0, 0, 0, false);
    gl.clear(true, false, false);
    this.#lamps.geometry.setDrawRange(0, lampCount * VERTICES);
    if (lampCount > 0) paint(gl, this.#lamps);
  }

  dispose(): void {
    this.#target.dispose();
    disposeCurtain(this.#lamps);
  }
}
