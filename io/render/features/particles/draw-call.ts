import { BufferGeometry, DoubleSide, GLSL3, Mesh, Points, RawShaderMaterial } from "three";
import type { LayeredObject } from "../../feature.ts";
import { blendingOf } from "../../painters/blending.ts";
import type { Shaders, Uniforms } from "../../painters/painter.ts";
import { PAINT_GLSL, type Paint } from "./paint.ts";
import { SOURCES_GLSL } from "./sources.ts";

const PRECISION = "precision highp float; precision highp int; precision highp sampler2D;";

/**
 * Draws some sources of one effect. Each gets the same number of slots, so that a vertex finds its
 * source, and its particle or its piece of ribbon, by one division.
 */
export class DrawCall implements LayeredObject {
  readonly object:
    | Mesh<BufferGeometry, RawShaderMaterial>
    | Points<BufferGeometry, RawShaderMaterial>;
  readonly layer: number;
  readonly #vertices: number;

  constructor(
    shaders: Shaders,
    uniforms: Uniforms,
    paint: Paint,
    readonly onScreen: boolean,
  ) {
    const material = new RawShaderMaterial({
      glslVersion: GLSL3,
      uniforms: { ...uniforms, firstSource: { value: 0 }, slots: { value: 1 } },
      vertexShader: [
        PRECISION,
        "uniform int slots;",
        SOURCES_GLSL,
        PAINT_GLSL,
        shaders.vertex,
      ].join("\n"),
      fragmentShader: [PRECISION, "out vec4 pixel;", shaders.fragment].join("\n"),
      ...blendingOf(paint.blend),
      side: DoubleSide,
      depthTest: false,
      depthWrite: false,
    });
    this.#vertices = shaders.vertices ?? 6;
    const parts = [new BufferGeometry(), material] as const;
    this.object = this.#vertices === 1 ? new Points(...parts) : new Mesh(...parts);
    this.object.frustumCulled = false;
    this.layer = paint.layer;
  }

  cover(firstSource: number, sources: number, slots: number): this {
    const { material, geometry } = this.object;
    material.uniforms.firstSource.value = firstSource;
    material.uniforms.slots.value = slots;
    geometry.setDrawRange(0, sources * slots * this.#vertices);
    return this;
  }

  dispose(): void {
    this.object.geometry.dispose();
    this.object.material.dispose();
  }
}
