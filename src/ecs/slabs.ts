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
  readonly #slabs: ArrayBuffer[] = [];
  /** The bytes taken in each. */
  readonly #used: number[] = [];

  /** Zeros, which are freed only with the world. */
  array<Array extends NumberArray>(Type: ArrayType<Array>, length: number): Array {
    const bytes = length * Type.BYTES_PER_ELEMENT;
    if (bytes > MOST_IN_SLAB) return new Type(new ArrayBuffer(bytes), 0, length);
    // The first with room, so that small arrays fill the ends that larger ones left.
    let at = this.#used.findIndex((used) => used + bytes <= SLAB_BYTES);
    if (at < 0) {
      at = this.#slabs.push(new ArrayBuffer(SLAB_BYTES)) - 1;
      this.#used.push(0);
    }
    const array = new Type(this.#slabs[at], this.#used[at], length);
    // Whole doubles, so that the next array may be of any type.
    this.#used[at] += Math.ceil(bytes / 8) * 8;
    return array;
  }
}
