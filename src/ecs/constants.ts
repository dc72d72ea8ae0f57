import type { Column } from "./column.ts";
import { ARRAY_TYPES } from "./fields.ts";
import { SLAB_BYTES } from "./slabs.ts";

/** Up to four bytes of one field. For an id, they go in `view[id * stride + offset]`. */
interface Piece {
  readonly view: Int32Array | Uint16Array | Uint8Array;
  readonly stride: number;
  readonly offset: number;
  readonly bits: number;
  readonly next: Piece | undefined;
}

/**
 * The numbers that are the same at every spawn of a prefab. They are kept as bits, so that one
 * statement writes them all and meets only three types of array. V8 is slow from five on.
 */
export class Constants {
  #first: Piece | undefined;

  /** For the element `index` of a field. */
  add({ data, width, field }: Column, index: number, code: number): void {
    const size = data.BYTES_PER_ELEMENT;
    const Bits = size === 1 ? Uint8Array : size === 2 ? Uint16Array : Int32Array;
    const pieces = new Bits(ARRAY_TYPES[field.type].of(code).buffer);
    const { buffer, byteOffset, length } = data;
    // The columns of one slab share a view of it.
    const isInSlab = buffer.byteLength === SLAB_BYTES;
    const view = isInSlab
      ? (this.#viewOf(buffer, Bits) ?? new Bits(buffer as ArrayBuffer))
      : new Bits(buffer as ArrayBuffer, byteOffset, length * pieces.length);
    const start = isInSlab ? byteOffset / Bits.BYTES_PER_ELEMENT : 0;
    pieces.forEach((bits, at) => {
      const [stride, offset] = [width * pieces.length, start + index * pieces.length + at];
      this.#first = { view, stride, offset, bits, next: this.#first };
    });
  }

  write(id: number): void {
    for (let piece = this.#first; piece !== undefined; piece = piece.next) {
      piece.view[id * piece.stride + piece.offset] = piece.bits;
    }
  }

  #viewOf(buffer: ArrayBufferLike, Bits: unknown): Piece["view"] | undefined {
    let piece = this.#first;
    while (piece && (piece.view.buffer !== buffer || piece.view.constructor !== Bits)) {
      piece = piece.next;
    }
    return piece?.view;
  }
}
