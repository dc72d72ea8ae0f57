import { type Mirror, ROW_WORDS } from "./mirror.ts";

/** Neighbouring ids that are measured, and left out of a drawing, together. It divides a row. */
export const BLOCK = 128;
/** Looks for which a row must stay as it is before it is measured again. So a crowd on the move never is. */
const REST = 16;

/** The least and the greatest of a column of floats, in each block of ids. NaN where they are not known. */
export class Extremes {
  readonly low: Float32Array;
  readonly high: Float32Array;
  /** Rises with every change to those. */
  version = 0;
  /** The ids in rows that have changed too lately to be known. */
  unknown = 0;
  /** By row, its version at the last look, and the looks until it is measured. */
  readonly #versions: number[] = [];
  readonly #waits: number[] = [];
  #constant: number | undefined;

  constructor(
    private readonly mirror: Mirror,
    blocks: number,
  ) {
    this.low = new Float32Array(blocks);
    this.high = new Float32Array(blocks);
  }

  update(): this {
    const { constant, words, rowVersions } = this.mirror;
    if (constant !== this.#constant) {
      this.#constant = constant;
      this.#versions.length = 0;
      this.version++;
      for (const { buffer } of [this.low, this.high]) new Int32Array(buffer).fill(constant ?? 0);
    }
    this.unknown = 0;
    if (constant !== undefined) return this;
    for (let row = 0; row * ROW_WORDS < words.length; row++) {
      const [known, version] = [this.#versions[row], rowVersions.get(row) ?? 0];
      this.#versions[row] = version;
      if (known === undefined) this.#measure(row);
      else if (known !== version) this.#forget(row);
      else if (this.#waits[row] > 0 && --this.#waits[row] === 0) this.#measure(row);
      if (this.#waits[row] > 0) this.unknown += ROW_WORDS;
    }
    return this;
  }

  #forget(row: number): void {
    const wasKnown = this.#waits[row] === 0;
    this.#waits[row] = REST;
    if (!wasKnown) return;
    this.version++;
    const [first, end] = [(row * ROW_WORDS) / BLOCK, ((row + 1) * ROW_WORDS) / BLOCK];
    this.low.fill(Number.NaN, first, end);
    this.high.fill(Number.NaN, first, end);
  }

  #measure(row: number): void {
    this.#waits[row] = 0;
    this.version++;
    const values = new Float32Array(this.mirror.words.buffer);
    for (let start = row * ROW_WORDS; start < (row + 1) * ROW_WORDS; start += BLOCK) {
      let low = Infinity;
      let high = -Infinity;
      for (let id = start; id < start + BLOCK; id++) {
        low = Math.min(low, values[id]);
        high = Math.max(high, values[id]);
      }
      this.low[start / BLOCK] = low;
      this.high[start / BLOCK] = high;
    }
  }
}
