import { type Bitset, type IdRange, lowestBit } from "../ecs/bitset.ts";
import type { Column } from "../ecs/column.ts";
import type { NumberArray } from "../ecs/fields.ts";
import type { Strings } from "../ecs/strings.ts";

/** As much of Node's `Buffer` as compares two ranges, with the processor's widest loads. */
interface NativeBytes {
  compare(other: NativeBytes, from: number, to: number, ownFrom: number, ownTo: number): number;
}

/** A browser has nothing like it. */
const { Buffer } = globalThis as unknown as {
  Buffer?: { from(buffer: ArrayBufferLike, offset: number, length: number): NativeBytes };
};

/** A copy of a column over some whole words of ids. */
export interface Page extends IdRange {
  readonly values: NumberArray;
  /** The same, eight bytes at a time. Doubles would be as fast, but cannot tell 0 from -0. */
  readonly bytes: BigInt64Array;
  readonly native: NativeBytes | undefined;
  /** Whether all of `bytes` are alike, as in most fields of a crowd. That is faster to compare. */
  readonly isUniform: boolean;
  /** For text, what the codes stood for. A world only ever appends to such a list. */
  readonly strings: readonly string[] | undefined;
}

/** Copies pages of one column, and compares it with pages from any world. */
export class Pager {
  readonly #bytes: BigInt64Array;
  readonly #native: NativeBytes | undefined;
  readonly #isText: boolean;
  /** Two lists of strings that are known to begin with the same `length` ones. */
  #agreed: { ours?: readonly string[]; theirs?: readonly string[]; length: number } = { length: 0 };

  constructor(
    private readonly column: Column,
    private readonly members: Bitset,
    private readonly strings: Strings,
  ) {
    this.#bytes = bytesOf(column.data);
    this.#native = nativeOf(column.data);
    this.#isText = column.field.shape.kind === "text";
  }

  copy({ start, end }: IdRange): Page {
    const { data, width } = this.column;
    const values = data.slice(start * width, end * width);
    const bytes = bytesOf(values);
    const isUniform = firstUnlike(bytes, 0, bytes, 0) === bytes.length;
    const strings = this.#isText ? this.strings.list : undefined;
    return { start, end, values, bytes, native: nativeOf(values), isUniform, strings };
  }

  /** Whether the members have the page's values. */
  matches(page: Page): boolean {
    const { start, end, bytes, strings } = page;
    const { data, width } = this.column;
    const perWord = 4 * width * data.BYTES_PER_ELEMENT;
    const offset = (start >>> 5) * perWord;
    const search = page.isUniform ? firstUnlike : firstDifference;
    const bytesTell = !strings || this.#codesAgree(strings);
    if (bytesTell && this.#isNativelySame(page, offset)) return true;
    for (let word = start >>> 5; word * 32 < end; word++) {
      if (bytesTell) {
        const at = search(this.#bytes, offset, bytes, word * perWord - offset);
        if (at === bytes.length) break;
        // These 32 ids have other bytes, but perhaps only where they do not count.
        word = Math.floor((offset + at) / perWord);
      }
      if (!this.#matchesWord(word, page)) return false;
    }
    return true;
  }

  /** Several times as fast as the loops below, but cannot say where a difference is. */
  #isNativelySame({ bytes, native, isUniform }: Page, offset: number): boolean {
    const live = this.#native;
    if (!live || !native) return false;
    const start = offset * 8;
    const end = start + bytes.byteLength;
    if (!isUniform) return live.compare(native, 0, bytes.byteLength, start, end) === 0;
    // Bytes that equal those eight further on repeat their first eight.
    return (
      this.#bytes[offset] === bytes[0] && live.compare(live, start + 8, end, start, end - 8) === 0
    );
  }

  #matchesWord(word: number, { start, values, strings }: Page): boolean {
    const { data, width } = this.column;
    for (let bits = this.members.words[word]; bits !== 0; bits &= bits - 1) {
      const first = (word * 32 + lowestBit(bits)) * width;
      for (let at = first; at < first + width; at++) {
        const copied = values[at - start * width];
        if (
          strings ? this.strings.list[data[at]] !== strings[copied] : !Object.is(data[at], copied)
        ) {
          return false;
        }
      }
    }
    return true;
  }

  /** Whether a code that is in both lists means the same in both. */
  #codesAgree(theirs: readonly string[]): boolean {
    const ours = this.strings.list;
    if (ours === theirs) return true;
    if (this.#agreed.ours !== ours || this.#agreed.theirs !== theirs) {
      this.#agreed = { ours, theirs, length: 0 };
    }
    const agreed = this.#agreed;
    const shared = Math.min(ours.length, theirs.length);
    while (agreed.length < shared && ours[agreed.length] === theirs[agreed.length]) agreed.length++;
    return agreed.length === shared;
  }
}

function bytesOf({ buffer, byteOffset, byteLength }: NumberArray): BigInt64Array {
  return new BigInt64Array(buffer, byteOffset, byteLength / 8);
}

function nativeOf({ buffer, byteOffset, byteLength }: NumberArray): NativeBytes | undefined {
  return Buffer?.from(buffer, byteOffset, byteLength);
}

/** Where `copy` first differs from `live` at `offset`, to within four elements, or else its length. */
function firstDifference(
  live: BigInt64Array,
  offset: number,
  copy: BigInt64Array,
  from: number,
): number {
  const { length } = copy;
  // Each `| 0` spares a check for overflow, which makes the loop a fifth faster.
  for (let at = from | 0; at < length; at = (at + 4) | 0) {
    const there = (offset + at) | 0;
    if (live[there] !== copy[at] || live[(there + 1) | 0] !== copy[(at + 1) | 0]) return at;
    if (live[(there + 2) | 0] !== copy[(at + 2) | 0]) return at;
    if (live[(there + 3) | 0] !== copy[(at + 3) | 0]) return at;
  }
  return length;
}

/** `firstDifference`, as if every element of `copy` were like its first. */
function firstUnlike(
  live: BigInt64Array,
  offset: number,
  copy: BigInt64Array,
  from: number,
): number {
  const value = copy[0];
  const end = offset + copy.length;
  for (let at = (offset + from) | 0; at < end; at = (at + 4) | 0) {
    if (live[at] !== value || live[(at + 1) | 0] !== value) return at - offset;
    if (live[(at + 2) | 0] !== value || live[(at + 3) | 0] !== value) return at - offset;
  }
  return copy.length;
}
