import type { NumberArray } from "./fields.ts";

export const SLAB_BYTES = 4096;
/** The largest array that is cut from a slab. */
export const MOST_IN_SLAB = SLAB_BYTES / 4;

interface ArrayType<Array> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): Array;
}

/** Lays one world's small arrays side by side, since a buffer costs 100 bytes beyond its contents. */
export class Slabs {
  #slab: ArrayBuffer | undefined;
  #used = 0;

  /** Zeros, which are freed only with the world. */
  array<Array extends NumberArray>(Type: ArrayType<Array>, length: number): Array {
    const bytes = length * Type.BYTES_PER_ELEMENT;
    if (bytes > MOST_IN_SLAB) return new Type(new ArrayBuffer(bytes), 0, length);
    if (!this.#slab || this.#used + bytes > SLAB_BYTES) {
      this.#slab = new ArrayBuffer(SLAB_BYTES);
      this.#used = 0;
    }
    const array = new Type(this.#slab, this.#used, length);
    // Whole doubles, so that the next array may be of any type.
    this.#used += Math.ceil(bytes / 8) * 8;
    return array;
  }
}
