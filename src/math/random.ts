const TWO_TO_THE_32 = 0x1_0000_0000;
/** Nearby states give like numbers at first; a few rounds part them. */
const MIXING_ROUNDS = 16;

/** Seeded random numbers (the sfc32 generator): the same sequence on every JavaScript engine. */
export class Random {
  /** @internal */
  readonly state = new Int32Array(4);
  readonly #beforeDraw: (() => void) | undefined;

  /**
   * Any number is a seed, of whose whole part the lowest 32 bits count. Generators with one `seed`
   * and different `stream`s are independent.
   */
  constructor(seed: number, stream = 0, beforeDraw?: () => void) {
    this.state.set([stream, seed, 0x9e3779b9, 1]);
    for (let round = 0; round < MIXING_ROUNDS; round++) this.#next();
    this.#beforeDraw = beforeDraw;
  }

  /** From 0 up to, but not including, 1. */
  float(): number {
    this.#beforeDraw?.();
    return (this.#next() >>> 0) / TWO_TO_THE_32;
  }

  between(low: number, high: number): number {
    return low + (high - low) * this.float();
  }

  /** One of the whole numbers from `low` to `high`, both included. Throws if there is none. */
  integer(low: number, high: number): number {
    const first = Math.ceil(low);
    const count = Math.floor(high) - first + 1;
    if (!(count >= 1 && count < Infinity)) {
      throw new Error(
        `Cannot draw a whole number from ${low} to ${high}. Give finite bounds, the lower first, that have one between them.`,
      );
    }
    return first + Math.floor(count * this.float());
  }

  /** True with the given probability, from 0 to 1. */
  chance(probability: number): boolean {
    return this.float() < probability;
  }

  pick<Item>(items: ArrayLike<Item>): Item {
    if (items.length === 0) throw new Error("Cannot pick from an empty list.");
    return items[this.integer(0, items.length - 1)];
  }

  /** Reorders `items` in place and returns them. */
  shuffle<Item>(items: Item[]): Item[] {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.integer(0, last);
      [items[last], items[other]] = [items[other], items[last]];
    }
    return items;
  }

  /** Makes every later draw depend on these numbers too, of which the lowest 32 bits count. */
  stir(numbers: Iterable<number>): void {
    this.#beforeDraw?.();
    for (const number of numbers) {
      this.state[0] ^= number;
      this.#next();
    }
    for (let round = 0; round < MIXING_ROUNDS; round++) this.#next();
  }

  #next(): number {
    const { state } = this;
    const b = state[1];
    const c = state[2];
    const result = (state[0] + b + state[3]++) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + result;
    return result;
  }
}
