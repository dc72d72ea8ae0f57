const DIGIT_BITS = 11;
const DIGITS = 1 << DIGIT_BITS;
const LAST_DIGIT = DIGITS - 1;
/** Fewer items than this take less time to sort one by one than the counts take to clear. */
const FEWEST_COUNTED = 48;

/** Sorts by 32-bit keys in three passes, keeping ties in order. It reuses its scratch space. */
export class RadixSort {
  readonly #starts = [0, 1, 2].map(() => new Uint32Array(DIGITS));
  #keys = [new Uint32Array(0), new Uint32Array(0)];
  #values = new Uint32Array(0);

  /** Writes `values` to `sorted` in the order of their `keys`, and changes neither. */
  sort(keys: Uint32Array, values: Uint32Array, sorted: Uint32Array): void {
    const count = values.length;
    if (this.#values.length < count) {
      this.#keys = this.#keys.map(() => new Uint32Array(2 * count));
      this.#values = new Uint32Array(2 * count);
    }
    const [first, second] = this.#keys;
    if (count < FEWEST_COUNTED) {
      insertEach(keys, values, first, sorted);
      return;
    }
    const [low, middle, high] = this.#starts;
    countDigits(keys, count, low, middle, high);
    scatter(keys, values, first, sorted, count, low, 0);
    scatter(first, sorted, second, this.#values, count, middle, DIGIT_BITS);
    scatter(second, this.#values, first, sorted, count, high, 2 * DIGIT_BITS);
  }
}

type Words = Uint32Array;

function insertEach(keys: Words, values: Words, sortedKeys: Words, sorted: Words): void {
  for (let index = 0; index < values.length; index++) {
    let place = index;
    for (; place > 0 && sortedKeys[place - 1] > keys[index]; place--) {
      sortedKeys[place] = sortedKeys[place - 1];
      sorted[place] = sorted[place - 1];
    }
    sortedKeys[place] = keys[index];
    sorted[place] = values[index];
  }
}

function countDigits(keys: Words, count: number, low: Words, middle: Words, high: Words): void {
  low.fill(0);
  middle.fill(0);
  high.fill(0);
  for (let index = 0; index < count; index++) {
    const key = keys[index];
    low[key & LAST_DIGIT]++;
    middle[(key >>> DIGIT_BITS) & LAST_DIGIT]++;
    high[key >>> (2 * DIGIT_BITS)]++;
  }
}

/** `starts` comes holding how many keys have each digit. */
function scatter(
  keys: Words,
  values: Words,
  toKeys: Words,
  toValues: Words,
  count: number,
  starts: Words,
  shift: number,
): void {
  for (let digit = 0, sum = 0; digit < DIGITS; digit++) {
    const ofDigit = starts[digit];
    starts[digit] = sum;
    sum += ofDigit;
  }
  for (let index = 0; index < count; index++) {
    const key = keys[index];
    const place = starts[(key >>> shift) & LAST_DIGIT]++;
    toKeys[place] = key;
    toValues[place] = values[index];
  }
}
