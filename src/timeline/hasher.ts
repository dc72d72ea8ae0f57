import type { NumberArray } from "../ecs/fields.ts";

/** Columns of every type pass through here, so that the loop over them sees only one. */
const DOUBLES = new Float64Array(1024);
const HALVES = new Int32Array(DOUBLES.buffer);
const ANY_NAN = 0x7ff80000;
const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

/** A 64-bit hash of a stream of 32-bit words. It guards against accidents, not against attackers. */
export class Hasher {
  /** Two lanes of 32 bits. */
  readonly #lanes = Int32Array.of(0x243f6a88, 0x13198a2e);

  word(word: number): this {
    const lanes = this.#lanes;
    const low = stirLow(lanes[0], word);
    lanes[0] = turnLow(low);
    lanes[1] = stirHigh(lanes[1], word) ^ low;
    return this;
  }

  /** Every NaN counts as the same. */
  number(value: number): this {
    if (Number.isNaN(value)) return this.word(ANY_NAN);
    DOUBLES[0] = value;
    return this.word(HALVES[0]).word(HALVES[1]);
  }

  /**
   * `word(index).number(value)` for each value in a range that is not `skipped`, but several times
   * as fast, since the lanes stay in registers. Gives whether there was any.
   */
  elements(data: NumberArray, start: number, end: number, skipped: number): boolean {
    DOUBLES[0] = skipped;
    const [skippedFirst, skippedSecond] = HALVES;
    let any = false;
    for (let from = start; from < end; from += DOUBLES.length) {
      const chunk = data.subarray(from, Math.min(end, from + DOUBLES.length));
      DOUBLES.set(chunk);
      if (this.#doubles(from, chunk.length, skippedFirst, skippedSecond)) any = true;
    }
    return any;
  }

  #doubles(from: number, count: number, skippedFirst: number, skippedSecond: number): boolean {
    let low = this.#lanes[0];
    let high = this.#lanes[1];
    let any = false;
    for (let index = 0; index < count; index++) {
      const isNumber = !Number.isNaN(DOUBLES[index]);
      const first = isNumber ? HALVES[2 * index] : ANY_NAN;
      const second = HALVES[2 * index + 1];
      if (isNumber && second === skippedSecond && first === skippedFirst) continue;
      any = true;
      low = stirLow(low, from + index);
      high = stirHigh(high, from + index) ^ low;
      low = stirLow(turnLow(low), first);
      high = stirHigh(high, first) ^ low;
      if (isNumber) {
        low = stirLow(turnLow(low), second);
        high = stirHigh(high, second) ^ low;
      }
      low = turnLow(low);
    }
    this.#lanes[0] = low;
    this.#lanes[1] = high;
    return any;
  }

  /** A whole typed array. One of integers goes in four bytes at a time, since it has no NaNs. */
  array(array: NumberArray): this {
    this.word(array.length);
    if (array instanceof Float32Array || array instanceof Float64Array) {
      this.elements(array, 0, array.length, 0);
      return this;
    }
    const { byteLength } = array;
    const view = new DataView(array.buffer, array.byteOffset, byteLength);
    let at = 0;
    for (; at + 4 <= byteLength; at += 4) this.word(view.getInt32(at, true));
    for (; at < byteLength; at++) this.word(view.getUint8(at));
    return this;
  }

  text(text: string): this {
    for (let index = 0; index < text.length; index++) this.word(text.charCodeAt(index));
    return this.word(~text.length);
  }

  /** Sixteen hexadecimal digits. */
  digest(): string {
    const low = this.#lanes[0];
    const high = this.#lanes[1];
    return hex(avalanche(high + avalanche(low))) + hex(avalanche(low + avalanche(high)));
  }
}

/** By table, since `toString(16)` took a seventh of a verification's time. */
function hex(word: number): string {
  return HEX[word >>> 24] + HEX[(word >>> 16) & 255] + HEX[(word >>> 8) & 255] + HEX[word & 255];
}

function stirLow(lane: number, word: number): number {
  return Math.imul(lane ^ word, 0x9e3779b1);
}

function turnLow(lane: number): number {
  return (lane << 13) | (lane >>> 19);
}

function stirHigh(lane: number, word: number): number {
  const product = Math.imul(lane + word, 0x85ebca77);
  return (product << 17) | (product >>> 15);
}

function avalanche(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}
