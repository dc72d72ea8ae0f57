import type { Column } from "./column.ts";
import { ARRAY_TYPES } from "./fields.ts";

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
    const view = new Bits(data.buffer as ArrayBuffer, data.byteOffset, data.length * pieces.length);
    pieces.forEach((bits, at) => {
      const [stride, offset] = [width * pieces.length, index * pieces.length + at];
      this.#first = { view, stride, offset, bits, next: this.#first };
    });
  }

  write(id: number): void {
    for (let piece = this.#first; piece !== undefined; piece = piece.next) {
      piece.view[id * piece.stride + piece.offset] = piece.bits;
    }
  }
}
