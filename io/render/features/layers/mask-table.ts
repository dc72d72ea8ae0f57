// A masked pixel asks the mask's own fragment shader how much it covers there. So any drawable can be
// a mask, edges stay smooth, and masks add no draw calls beyond the one that fills this table.
//
// For each clip, the table holds what the mask's vertex shader gives at three corners of its quad: for
// each corner a cell of position and the smooth varyings, and after those the flat ones.

import {
  BufferGeometry,
  Camera,
  NearestFilter,
  NoBlending,
  Points,
  type RawShaderMaterial,
  RGBAIntegerFormat,
  UnsignedIntType,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { type Brush, createMaterial, type Uniforms } from "../../painters/painter.ts";
import { keyOf, Linker, type Stage } from "./linker.ts";

const CELLS_IN_ROW = 1024;
/** The masks that apply to one drawable, nearest first. Each is work for every one of its pixels. */
const MOST_MASKS = 16;

const cellsInCorner = ({ smooths }: Stage) => 1 + smooths.length;
const cellsInClip = (stage: Stage) => 3 * cellsInCorner(stage) + stage.flats.length;

interface Filler {
  readonly points: Points<BufferGeometry, RawShaderMaterial>;
  readonly cellsInClip: number;
}

/** Has the GPU work out where each mask is, once for each drawing. */
export class MaskTable {
  readonly uniforms: Uniforms = { maskTable: { value: null }, maskTableRows: { value: 1 } };
  readonly #fillers = new Map<string, Filler>();
  readonly #camera = new Camera();
  /** Whole numbers, since not every GPU can draw to a texture of floats. */
  readonly #target = new WebGLRenderTarget(CELLS_IN_ROW, 1, {
    format: RGBAIntegerFormat,
    type: UnsignedIntType,
    minFilter: NearestFilter,
    magFilter: NearestFilter,
    depthBuffer: false,
  });

  constructor(
    private readonly gl: WebGLRenderer,
    private readonly shared: Uniforms,
  ) {}

  fill(kinds: readonly Brush[], clipCount: number): void {
    const { gl } = this;
    const target = this.#target;
    const filler = this.#fillers.get(keyOf(kinds)) ?? this.#link(kinds);
    this.#fillers.set(keyOf(kinds), filler);
    const cells = clipCount * filler.cellsInClip;
    const rows = Math.ceil(cells / CELLS_IN_ROW);
    if (rows > target.height) target.setSize(CELLS_IN_ROW, 2 * rows);
    this.uniforms.maskTable.value = target.texture;
    this.uniforms.maskTableRows.value = target.height;
    filler.points.geometry.setDrawRange(0, cells);
    const before = gl.getRenderTarget();
    gl.setRenderTarget(target);
    gl.render(filler.points, this.#camera);
    gl.setRenderTarget(before);
  }

  dispose(): void {
    this.#target.dispose();
    for (const { points } of this.#fillers.values()) {
      points.geometry.dispose();
      points.material.dispose();
    }
  }

  /** Draws a point for each cell. */
  #link(kinds: readonly Brush[]): Filler {
    const linker = new Linker({ ...this.shared, maskTableRows: this.uniforms.maskTableRows });
    const stage = linker.vertex(kinds);
    const [inCorner, inClip] = [cellsInCorner(stage), cellsInClip(stage)];
    const choices = ["gl_Position", ...stage.smooths, ...stage.flats].map(
      (variable, index) => `if (part == ${index}) cellBits = floatBitsToUint(${variable});`,
    );
    const vertex = /* glsl */ `
uniform float maskTableRows;
flat out uvec4 cellBits;

void main() {
  int cell = gl_VertexID % ${inClip};
  int corner = min(cell / ${inCorner}, 2);
  int part = cell - corner * ${inCorner};
  runVertex(lookUp(clipMasks, gl_VertexID / ${inClip} + 1), corner);
  ${choices.join("\n")}
  vec2 at = vec2(gl_VertexID % ${CELLS_IN_ROW}, gl_VertexID / ${CELLS_IN_ROW}) + 0.5;
  gl_Position = vec4(at / vec2(${CELLS_IN_ROW}, maskTableRows) * 2.0 - 1.0, 0.0, 1.0);
  gl_PointSize = 1.0;
}`;
    const fragment = /* glsl */ `
flat in uvec4 cellBits;
out uvec4 written;

void main() { written = cellBits; }`;
    const material = createMaterial(
      linker.uniforms,
      linker.finish("vertex", stage.code, vertex),
      linker.finish("fragment", fragment),
    );
    material.blending = NoBlending;
    const points = new Points(new BufferGeometry(), material);
    points.frustumCulled = false;
    return { points, cellsInClip: inClip };
  }
}

/** Gives a fragment shader `unclipped(clip, onCanvas)`: how much of a pixel its masks leave. */
export function clippingGlsl(linker: Linker, kinds: readonly Brush[]): string {
  const stage = linker.fragment(kinds, "mask");
  const inCorner = cellsInCorner(stage);
  const smooths = stage.smooths.map(
    (variable, index) => `${variable} = maskCellAt(first + ${1 + index}, share);`,
  );
  const flats = stage.flats.map(
    (variable, index) => `${variable} = maskCell(first + ${3 * inCorner + index});`,
  );
  return /* glsl */ `
${stage.code}
uniform highp usampler2D maskTable;
uniform vec2 canvasSize;

vec4 maskCell(int cell) {
  return uintBitsToFloat(texelFetch(maskTable, ivec2(cell % ${CELLS_IN_ROW}, cell / ${CELLS_IN_ROW}), 0));
}

// A smooth varying, a share of the way along each side of the quad.
vec4 maskCellAt(int cell, vec2 share) {
  vec4 start = maskCell(cell);
  return start + (maskCell(cell + ${inCorner}) - start) * share.x
    + (maskCell(cell + ${2 * inCorner}) - start) * share.y;
}

float coveredBy(int clip, vec2 at) {
  int first = (clip - 1) * ${cellsInClip(stage)};
  vec2 start = maskCell(first).xy;
  mat2 sides = mat2(maskCell(first + ${inCorner}).xy - start, maskCell(first + ${2 * inCorner}).xy - start);
  if (determinant(sides) == 0.0) return 0.0;
  vec2 share = inverse(sides) * (at - start);
  if (!all(lessThanEqual(abs(share - 0.5), vec2(0.5)))) return 0.0;
  ${[...smooths, ...flats].join("\n")}
  return clamp(mask(kindOf(lookUp(clipMasks, clip))).a, 0.0, 1.0);
}

float unclipped(int clip, vec2 onCanvas) {
  // The pixel's very centre: a GPU rounds a triangle's corners, and so what it interpolates.
  vec2 at = (floor((onCanvas + 1.0) / 2.0 * canvasSize) + 0.5) / canvasSize * 2.0 - 1.0;
  float left = 1.0;
  for (int count = 0; count < ${MOST_MASKS} && clip != 0 && left > 0.0; count++) {
    float covered = coveredBy(clip, at);
    left *= lookUp(clipInverts, clip) == 0 ? covered : 1.0 - covered;
    clip = lookUp(clipNexts, clip);
  }
  return left;
}`;
}
