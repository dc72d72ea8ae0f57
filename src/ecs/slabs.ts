import type { NumberArray } from "./fields.ts";
import type { UntouchedPages } from "./untouched-pages.ts";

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
  #askedOfPages = 0;

  constructor(private readonly pages: UntouchedPages | undefined) {}

  /** Zeros, which are freed only with the world. */
  array<Array extends NumberArray>(Type: ArrayType<Array>, length: number): Array {
    const bytes = length * Type.BYTES_PER_ELEMENT;
    if (bytes > MOST_IN_SLAB) {
      return this.inPages(Type, length) ?? new Type(new ArrayBuffer(bytes), 0, length);
    }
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

  /** Zeros among the untouched pages of the world's scene, if it is time for those. */
  inPages<Array extends NumberArray>(Type: ArrayType<Array>, length: number): Array | undefined {
    // An odd number of cache lines, so that columns do not fight over cache sets.
    const bytes = (Math.ceil((length * Type.BYTES_PER_ELEMENT) / 64) | 1) * 64;
    this.#askedOfPages += bytes;
    const place = this.pages?.take(bytes);
    return place && new Type(place.buffer, place.offset, length);
  }

  /** The world no longer counts among its scene's many. */
  dispose(): void {
    this.pages?.forget(this.#askedOfPages);
    this.#askedOfPages = 0;
  }
}
