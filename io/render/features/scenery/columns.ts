import type { WebGLRenderer } from "three";
import { ColumnTexture } from "../../feed/column-texture.ts";
import { Mirror, type NumberColumn, ROW_WORDS } from "../../feed/mirror.ts";
import type { Uniforms } from "../../painters/painter.ts";

const TYPES = {
  x: Float32Array,
  y: Float32Array,
  angle: Float32Array,
  width: Float32Array,
  height: Float32Array,
  opacity: Float32Array,
  frame: Uint16Array,
  flipX: Uint8Array,
  flipY: Uint8Array,
  flipDiagonal: Uint8Array,
};
export type ColumnName = keyof typeof TYPES;

/** The columns that the sprite shader reads, for a list of tiles instead of entities. */
export class TileColumns {
  readonly room: number;
  readonly #columns = new Map<ColumnName, { values: NumberColumn; mirror: Mirror }>();
  readonly #texture = new ColumnTexture();

  /** It has room for half as many again. */
  constructor(count: number) {
    this.room = Math.ceil((1.5 * count + 1) / ROW_WORDS) * ROW_WORDS;
    for (const [name, Type] of Object.entries(TYPES))
      this.#columns.set(name as ColumnName, { values: new Type(this.room), mirror: new Mirror() });
  }

  fill(name: ColumnName, count: number, valueAt: (index: number) => number): void {
    const column = this.#columns.get(name);
    if (!column || count === 0) return;
    for (let index = 0; index < count; index++) column.values[index] = valueAt(index);
    column.mirror.follow(column.values, [{ start: 0, end: count }]);
  }

  /** Sends what has changed and points `uniforms` at it. Gives the bytes sent. */
  upload(gl: WebGLRenderer, uniforms: Uniforms): number {
    const mirrors = Array.from(this.#columns.values(), ({ mirror }) => mirror);
    const bytes = this.#texture.upload(gl, mirrors);
    uniforms.columns.value = this.#texture.texture;
    for (const [name, { mirror }] of this.#columns)
      uniforms[name].value = [this.#texture.layerOf(mirror), mirror.constant ?? 0];
    return bytes;
  }

  dispose(): void {
    this.#texture.dispose();
  }
}
