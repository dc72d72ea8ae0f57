import type { NumberArray } from "./fields.ts";

/**
 * A column as a reader last saw it. Writes to a column leave no trace, so they are found by
 * comparing. A float that only turns from 0 to -0, or back, may count as unchanged.
 */
export class ColumnCopy {
  /** @internal */
  readonly values: NumberArray;
  readonly #words: Int32Array;
  readonly #copiedWords: Int32Array;
  /** Floats two at a time, which halves the comparisons. Absent for whole numbers. */
  readonly #doubles: { readonly live: Float64Array; readonly copied: Float64Array } | undefined;

  /** The copy is kept at the start of `into`. The column is a multiple of 8 bytes long. */
  constructor(
    private readonly column: NumberArray,
    into: ArrayBuffer = new ArrayBuffer(column.byteLength),
  ) {
    const { buffer, byteOffset, byteLength } = column;
    const Type = column.constructor as new (buffer: ArrayBuffer) => NumberArray;
    this.values = new Type(into);
    this.#words = new Int32Array(buffer, byteOffset, byteLength / 4);
    this.#copiedWords = new Int32Array(into);
    if (column instanceof Float32Array || column instanceof Float64Array) {
      const live = new Float64Array(buffer, byteOffset, byteLength / 8);
      this.#doubles = { live, copied: new Float64Array(into) };
    }
  }

  /** Copies the 32-bit words from `start` up to `end` if any differs, and gives whether one did. */
  update(start: number, end: number): boolean {
    const first = this.#firstDifference(start, end);
    if (first === end) return false;
    this.#copiedWords.set(this.#words.subarray(first, end), first);
    return true;
  }

  /** @internal Copies the first word from `start` that differs, and gives its index, or `end`. */
  updateNext(start: number, end: number): number {
    const word = this.#firstDifference(start, end);
    if (word < end) this.#copiedWords[word] = this.#words[word];
    return word;
  }

  /** @internal */
  takeElements(start: number, end: number): void {
    for (let index = start; index < end; index++) this.values[index] = this.column[index];
  }

  #firstDifference(start: number, end: number): number {
    const doubles = this.#doubles;
    let word = start;
    while (word < end && this.#words[word] === this.#copiedWords[word]) {
      if (++word % 4 !== 0) continue;
      word = doubles
        ? 2 * skipEqualDoubles(doubles.live, doubles.copied, word >> 1, end >> 1)
        : skipEqualWords(this.#words, this.#copiedWords, word, end);
    }
    return word;
  }
}

// These two read megabytes a frame, so they take 16 bytes a step. They may stop a little early.

function skipEqualWords(a: Int32Array, b: Int32Array, start: number, end: number): number {
  let at = start;
  for (; at + 3 < end; at += 4) {
    const first = (a[at] ^ b[at]) | (a[at + 1] ^ b[at + 1]);
    if (first | (a[at + 2] ^ b[at + 2]) | (a[at + 3] ^ b[at + 3])) break;
  }
  return at;
}

function skipEqualDoubles(a: Float64Array, b: Float64Array, start: number, end: number): number {
  let at = start;
  while (at + 1 < end && a[at] === b[at] && a[at + 1] === b[at + 1]) at += 2;
  return at;
}
