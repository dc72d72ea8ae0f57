import { Vector4 } from "three";
import type { Bounds } from "../../../../systems/collision/bounds.ts";
import { Texels } from "../particles/texels.ts";
import { type Casters, MOST_CASTERS } from "./casters.ts";

/** Cells along each side, at the most. */
export const LONGEST_SIDE = 64;
/** A caster is listed in each cell that it touches. The grid is made coarser until they all fit. */
const MOST_ENTRIES = 4 * MOST_CASTERS;

/** What `CasterGrid` sends, for a shader that has `texel`. */
export const CASTER_GRID_GLSL = /* glsl */ `
// A texel for each cell, with where its casters start and end, and then the casters.
uniform sampler2D casters;
// Its bottom left corner, and the size of a cell.
uniform vec4 gridPlace;
uniform int gridSide;

vec2 inCells(vec2 point) { return (point - gridPlace.xy) / gridPlace.zw; }

// The texels that list the casters in a cell. One outside the grid has none.
ivec2 listOf(ivec2 cell) {
  if (min(cell.x, cell.y) < 0 || max(cell.x, cell.y) >= gridSide) return ivec2(0);
  return ivec2(texel(casters, cell.y * gridSide + cell.x).xy);
}
`;

/** Files casters by place, so that a ray meets only those along its way. */
export class CasterGrid {
  readonly #texels = new Texels();
  readonly uniforms = {
    casters: this.#texels.uniform,
    gridPlace: { value: new Vector4() },
    gridSide: { value: 1 },
  };
  /** For each caster: its first column, its last, its first row and its last. */
  readonly #spans = new Uint8Array(MOST_CASTERS * 4);
  /** By cell, the place for its next entry. */
  readonly #nexts = new Int32Array(LONGEST_SIDE ** 2);
  readonly #entries = new Float32Array(MOST_ENTRIES * 4);

  file({ shapes, count }: Casters, reach: Bounds): void {
    let side = Math.min(LONGEST_SIDE, Math.ceil(Math.sqrt(count)));
    while (this.#findSpans(shapes, count, reach, side) > MOST_ENTRIES) side >>= 1;
    const spans = this.#spans;
    const nexts = this.#nexts.fill(0);
    const entries = this.#entries;
    const cells = side * side;

    for (let at = 0; at < count * 4; at += 4) {
      for (let row = spans[at + 2]; row <= spans[at + 3]; row++) {
        for (let column = spans[at]; column <= spans[at + 1]; column++)
          nexts[row * side + column]++;
      }
    }
    let total = 0;
    for (let cell = 0; cell < cells; cell++) {
      const length = nexts[cell];
      this.#texels.push(cells + total, cells + total + length, 0, 0);
      nexts[cell] = total;
      total += length;
    }
    for (let at = 0; at < count * 4; at += 4) {
      for (let row = spans[at + 2]; row <= spans[at + 3]; row++) {
        for (let column = spans[at]; column <= spans[at + 1]; column++) {
          const to = nexts[row * side + column]++ * 4;
          for (let part = 0; part < 4; part++) entries[to + part] = shapes[at + part];
        }
      }
    }
    this.#texels.pushAll(entries.subarray(0, total * 4));
    this.#texels.send();
  }

  dispose(): void {
    this.#texels.dispose();
  }

  /** Lays a grid over `reach`, and gives how many entries it would hold. */
  #findSpans(shapes: Float32Array, count: number, reach: Bounds, side: number): number {
    const { left, bottom } = reach;
    const cellWidth = (reach.right - left) / side;
    const cellHeight = (reach.top - bottom) / side;
    this.uniforms.gridPlace.value.set(left, bottom, cellWidth, cellHeight);
    this.uniforms.gridSide.value = side;
    const spans = this.#spans;
    let total = 0;
    for (let at = 0; at < count * 4; at += 4) {
      const halfHeight = Math.abs(shapes[at + 3]);
      spans[at] = Math.max(0, (shapes[at] - shapes[at + 2] - left) / cellWidth);
      spans[at + 1] = Math.min(side - 1, (shapes[at] + shapes[at + 2] - left) / cellWidth);
      spans[at + 2] = Math.max(0, (shapes[at + 1] - halfHeight - bottom) / cellHeight);
      spans[at + 3] = Math.min(side - 1, (shapes[at + 1] + halfHeight - bottom) / cellHeight);
      total += (spans[at + 1] - spans[at] + 1) * (spans[at + 3] - spans[at + 2] + 1);
    }
    return total;
  }
}
