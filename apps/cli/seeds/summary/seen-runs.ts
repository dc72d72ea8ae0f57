import { keyOf, type Line } from "./line.ts";

/** The runs that a file of lines has had so far. */
export class SeenRuns {
  /** For each variant, a word of bits for every 32 seeds. */
  readonly #variants = new Map<string, Map<number, number>>();

  /** Gives false if this seed and variant came before. */
  add({ seed, vary }: Line): boolean {
    const key = keyOf(vary);
    const words = this.#variants.get(key) ?? new Map<number, number>();
    this.#variants.set(key, words);
    const word = words.get(seed >>> 5) ?? 0;
    const bit = 1 << (seed & 31);
    words.set(seed >>> 5, word | bit);
    return (word & bit) === 0;
  }
}
