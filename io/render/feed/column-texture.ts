import {
  DataArrayTexture,
  DataTexture,
  IntType,
  MathUtils,
  RedIntegerFormat,
  Vector3,
  type WebGLRenderer,
} from "three";
import { type Mirror, ROW_WORDS } from "./mirror.ts";

/** One texture for all the columns of a feed, since a shader may have as few as 16. */
export class ColumnTexture {
  texture = createTexture(1, 1);
  /** A column takes a layer when it first varies. */
  readonly #layers = new Map<Mirror, number>();

  /** -1 for a column that the shader is to take as its constant. */
  layerOf(mirror: Mirror): number {
    return mirror.constant === undefined ? (this.#layers.get(mirror) ?? -1) : -1;
  }

  /** Sends the rows that have changed, and gives their size in bytes. */
  upload(gl: WebGLRenderer, mirrors: Iterable<Mirror>): number {
    let height = 1;
    for (const mirror of mirrors) {
      if (mirror.constant !== undefined) continue;
      if (!this.#layers.has(mirror)) this.#layers.set(mirror, this.#layers.size);
    }
    for (const { staleRows } of this.#layers.keys()) {
      for (const row of staleRows) height = Math.max(height, row + 1);
    }
    this.#makeRoom(height);

    let rows = 0;
    for (const [mirror, layer] of this.#layers) {
      for (const [first, count] of runsOf(mirror.staleRows)) {
        const words = mirror.words.subarray(first * ROW_WORDS, (first + count) * ROW_WORDS);
        const source = new DataTexture(words, ROW_WORDS, count);
        gl.copyTextureToTexture(source, this.texture, null, new Vector3(0, first, layer));
      }
      rows += mirror.staleRows.size;
      mirror.staleRows.clear();
    }
    return rows * ROW_WORDS * 4;
  }

  dispose(): void {
    this.texture.dispose();
  }

  #makeRoom(height: number): void {
    const held = this.texture.image;
    if (height <= held.height && this.#layers.size <= held.depth) return;
    this.texture.dispose();
    const roomy = Math.max(held.height, MathUtils.ceilPowerOfTwo(height));
    this.texture = createTexture(roomy, this.#layers.size);
    for (const { rowVersions, staleRows } of this.#layers.keys()) {
      for (const row of rowVersions.keys()) staleRows.add(row);
    }
  }
}

function createTexture(height: number, depth: number): DataArrayTexture {
  const texture = new DataArrayTexture(null, ROW_WORDS, height, depth);
  texture.format = RedIntegerFormat;
  texture.type = IntType;
  texture.source.dataReady = false;
  texture.needsUpdate = true;
  return texture;
}

function runsOf(rows: ReadonlySet<number>): [first: number, count: number][] {
  const runs: [number, number][] = [];
  for (const row of Uint32Array.from(rows).sort()) {
    const last = runs.at(-1);
    if (last && last[0] + last[1] === row) last[1]++;
    else runs.push([row, 1]);
  }
  return runs;
}
