import {
  CustomBlending,
  DoubleSide,
  GLSL3,
  type IUniform,
  OneFactor,
  RawShaderMaterial,
} from "three";
import { columnNames, type Drawable, type Feed } from "../feed/feed.ts";
import type { Batch } from "../feed/order.ts";
import type { Shortlist } from "../feed/shortlist.ts";
import type { View } from "../view.ts";
import { VERTEX_PRELUDE } from "./prelude.ts";

export type Uniforms = Record<string, IUniform>;

/** A way to draw members. Its vertices have no attributes: each finds its entity by gl_VertexID. */
export interface Brush {
  readonly material: RawShaderMaterial;
  /** A point or two triangles. */
  readonly vertices: 1 | 6;
  /** For a brush of points, one that gives the same picture with triangles. */
  readonly quads?: Brush;
}

/** Draws one kind of drawable, in the world or on the screen. */
export interface Painter {
  readonly drawable: Drawable;
  readonly uniforms: Uniforms;
  /** Called before each drawing. Gives false if the members cannot be drawn yet. */
  prepare?(feed: Feed, view: View): boolean;
  /** The members to draw, if some may be left out. Those in `displaced` may not. */
  cull?(feed: Feed, view: View, displaced: () => (readonly number[])[]): Shortlist | undefined;
  brushFor(feed: Feed, batch: Batch, view: View): Brush;
  /** Whether another frame would look better than the last, with nothing changed. */
  wantsRedraw?(): boolean;
  onFontsLoaded?(): void;
  dispose(): void;
}

export interface Shaders {
  readonly vertex: string;
  readonly fragment: string;
  readonly vertices?: Brush["vertices"];
}

/** `shared` holds the view's uniforms, and `own` names those that the painter sets. */
export function createUniforms(drawable: Drawable, shared: Uniforms, ...own: string[]): Uniforms {
  const columns = columnNames(drawable).map((name) => [name, { value: [-1, 0] }]);
  const others = ["columns", ...own].map((name) => [name, { value: null }]);
  return { ...shared, ...Object.fromEntries([...columns, ...others]) };
}

export function createBrush(
  drawable: Drawable,
  uniforms: Uniforms,
  shaders: Shaders,
  quads?: Brush,
): Brush {
  const columns = `uniform ivec2 ${columnNames(drawable).join(", ")};`;
  const material = createMaterial(
    uniforms,
    [PRECISION, columns, VERTEX_PRELUDE, shaders.vertex].join("\n"),
    fragmentSource(shaders.fragment),
  );
  return { material, vertices: shaders.vertices ?? 6, quads };
}

/** A whole fragment shader, from code that sets `pixel`. */
export function fragmentSource(code: string): string {
  return [PRECISION, "out vec4 pixel;", code].join("\n");
}

/** For whole shaders that write premultiplied colours. */
export function createMaterial(
  uniforms: Uniforms,
  vertexShader: string,
  fragmentShader: string,
): RawShaderMaterial {
  return new RawShaderMaterial({
    glslVersion: GLSL3,
    uniforms,
    vertexShader,
    fragmentShader,
    ...PREMULTIPLIED,
    side: DoubleSide,
    depthTest: false,
    depthWrite: false,
  });
}

export const PRECISION = ["float", "int", "sampler2D", "sampler2DArray", "isampler2DArray"]
  .map((type) => `precision highp ${type};`)
  .join("\n");

const PREMULTIPLIED = { blending: CustomBlending, blendSrc: OneFactor } as const;
