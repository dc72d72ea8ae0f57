import { BufferGeometry, Mesh, Points, type RawShaderMaterial } from "three";
import type { LayeredObject } from "../../feature.ts";
import { blendingOf } from "../../painters/blending.ts";
import { createMaterial, PRECISION, type Shaders, type Uniforms } from "../../painters/painter.ts";
import { PAINT_GLSL, type Paint } from "./paint.ts";
import { SOURCES_GLSL } from "./sources.ts";

/**
 * Draws some sources of one effect. Each gets the same number of slots, so that a vertex finds its
 * source, and its particle or its piece of ribbon, by one division.
 */
export class EffectCall implements LayeredObject {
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
    const material = createMaterial(
      { ...uniforms, firstSource: { value: 0 }, slots: { value: 1 } },
      [PRECISION, "uniform int slots;", SOURCES_GLSL, PAINT_GLSL, shaders.vertex].join("\n"),
      [PRECISION, "out vec4 pixel;", shaders.fragment].join("\n"),
    );
    material.setValues(blendingOf(paint.blend));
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
