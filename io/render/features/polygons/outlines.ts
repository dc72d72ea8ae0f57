import { DataTexture, FloatType, MathUtils, RGFormat } from "three";
import type { World } from "tickloom";
import { Polygon } from "tickloom/components/polygons";
import { numbersProblem } from "../../../../systems/polygons/points.ts";
import type { Members } from "../../feed/members.ts";

const PAIRS_IN_ROW = 2048;
/** Before a polygon's points come their count, the centre of their box, and half of its size. */
const HEADER = 3;

export const OUTLINES_GLSL = /* glsl */ `
uniform sampler2D outlines;
const int HEADER = ${HEADER};

vec2 pairOf(int index) {
  return texelFetch(outlines, ivec2(index & ${PAIRS_IN_ROW - 1}, index >> ${Math.log2(PAIRS_IN_ROW)}), 0).xy;
}
`;

/** The points of some polygons, one after another in a texture. */
export class Outlines {
  texture = createTexture(1);
  /** By id, where its header is. 0 for one that draws nothing. */
  readonly starts: Uint32Array;
  #revision: number | undefined;
  #next = 0;
  #hasChanged = false;
  #hasReported = false;

  constructor(
    private readonly world: World,
    private readonly onError: (error: Error) => void,
  ) {
    this.starts = new Uint32Array(world.idLimit);
  }

  update({ ids, version }: Members): void {
    const own = this.world.revisionOf(Polygon);
    const revision = own === undefined ? undefined : own + version;
    if (revision !== undefined && revision === this.#revision) return;
    this.#revision = revision;
    this.#next = 1;
    for (const id of ids) this.starts[id] = this.#add(id);
    if (this.#hasChanged) this.texture.needsUpdate = true;
    this.#hasChanged = false;
  }

  /** While the inspector adds a point, one list is ahead of the other. That point waits. */
  #add(id: number): number {
    const { x, y } = this.world.columns(Polygon);
    const count = Math.min(x.length(id), y.length(id));
    if (count < 3) return 0;
    let left = Infinity;
    let right = -Infinity;
    let bottom = Infinity;
    let top = -Infinity;
    for (let index = 0; index < count; index++) {
      left = Math.min(left, x.get(id, index));
      right = Math.max(right, x.get(id, index));
      bottom = Math.min(bottom, y.get(id, index));
      top = Math.max(top, y.get(id, index));
    }
    if (!Number.isFinite(left + right + bottom + top)) {
      this.#report(id);
      return 0;
    }

    const start = this.#next;
    const centreX = (left + right) / 2;
    const centreY = (bottom + top) / 2;
    this.#makeRoom(start + HEADER + count);
    this.#write(count, 0);
    this.#write(centreX, centreY);
    this.#write(right - centreX, top - centreY);
    for (let index = 0; index < count; index++) {
      this.#write(x.get(id, index) - centreX, y.get(id, index) - centreY);
    }
    return start;
  }

  #write(x: number, y: number): void {
    const numbers = this.texture.image.data as Float32Array;
    const at = 2 * this.#next++;
    this.#hasChanged ||= numbers[at] !== Math.fround(x) || numbers[at + 1] !== Math.fround(y);
    numbers[at] = x;
    numbers[at + 1] = y;
  }

  #makeRoom(pairs: number): void {
    const old = this.texture;
    if (pairs <= old.image.height * PAIRS_IN_ROW) return;
    this.texture = createTexture(MathUtils.ceilPowerOfTwo(pairs / PAIRS_IN_ROW));
    (this.texture.image.data as Float32Array).set(old.image.data as Float32Array);
    old.dispose();
  }

  /** Once, since it would be found again in every frame. */
  #report(id: number): void {
    if (this.#hasReported) return;
    this.#hasReported = true;
    const problem = numbersProblem(this.world.read(id, Polygon));
    this.onError(new Error(`Cannot draw ${this.world.describe(id)}: ${problem}`));
  }
}

function createTexture(rows: number): DataTexture {
  const numbers = new Float32Array(rows * PAIRS_IN_ROW * 2);
  const texture = new DataTexture(numbers, PAIRS_IN_ROW, rows, RGFormat, FloatType);
  texture.needsUpdate = true;
  return texture;
}
