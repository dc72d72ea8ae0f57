import type { Slabs } from "./slabs.ts";

/** Ids from `start` up to, but not including, `end`. */
export interface IdRange {
  readonly start: number;
  readonly end: number;
}

/** The index of the lowest set bit of a word that is not zero. */
export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

export function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x5555_5555);
  const nibbles = (pairs & 0x3333_3333) + ((pairs >>> 2) & 0x3333_3333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f_0f0f, 0x0101_0101) >>> 24;
}

/** The bits of a word that stand for ids from `start` up to `end`. The word holds some of them. */
export function bitsBetween(word: number, start: number, end: number): number {
  const fromStart = start > word * 32 ? -1 << start : -1;
  return end < word * 32 + 32 ? fromStart & ~(-1 << end) : fromStart;
}

/** Writes the ids that a word's bits stand for into `target` from `at`, and gives where they end. */
export function listBits(word: number, bits: number, target: Uint32Array, at: number): number {
  const first = word * 32;
  if (bits === -1) {
    for (let bit = 0; bit < 32; bit++) target[at + bit] = first + bit;
    return at + 32;
  }
  let next = at;
  for (let left = bits; left !== 0; left &= left - 1) target[next++] = first + lowestBit(left);
  return next;
}

/** Visits each run of consecutive ids in an ascending list. */
export function forEachRun(ids: Uint32Array, visit: (start: number, end: number) => void): void {
  for (let from = 0; from < ids.length; ) {
    const start = ids[from];
    // Most batches are one run, which its two ends are enough to tell.
    let to = ids[ids.length - 1] - start === ids.length - 1 - from ? ids.length : from + 1;
    while (to < ids.length && ids[to] === start + to - from) to++;
    visit(start, start + to - from);
    from = to;
  }
}

/** A set of ids. Every word outside `firstWord` to `endWord` is zero, so scans skip them. */
export class Bitset {
  // A field that is only declared never holds undefined, which spares V8 a check at each use.
  declare readonly words: Int32Array;
  declare firstWord: number;
  endWord = 0;
  /** Rises with every change. */
  version = 0;

  /** `size` is a multiple of 32. A set that lasts as long as its world may lie in that world's `slabs`. */
  constructor(size: number, slabs?: Slabs) {
    this.words = slabs?.array<Int32Array>(Int32Array, size / 32) ?? new Int32Array(size / 32);
    this.firstWord = this.words.length;
  }

  has(id: number): boolean {
    return (this.words[id >>> 5] & (1 << id)) !== 0;
  }

  add(id: number): void {
    const word = id >>> 5;
    const { words } = this;
    const bits = words[word];
    words[word] = bits | (1 << id);
    this.version++;
    if (bits !== 0) return;
    if (word < this.firstWord) this.firstWord = word;
    if (word >= this.endWord) this.endWord = word + 1;
  }

  addRange(start: number, end: number): void {
    if (start >= end) return;
    const firstWord = start >>> 5;
    const endWord = (end + 31) >>> 5;
    for (let word = firstWord; word < endWord; word++) {
      this.words[word] |= bitsBetween(word, start, end);
    }
    this.widen(firstWord, endWord);
  }

  delete(id: number): void {
    this.words[id >>> 5] &= ~(1 << id);
    this.version++;
  }

  deleteBits(word: number, bits: number): void {
    if ((this.words[word] & bits) === 0) return;
    this.words[word] &= ~bits;
    this.version++;
  }

  clear(): void {
    this.words.fill(0, this.firstWord, this.endWord);
    this.firstWord = this.words.length;
    this.endWord = 0;
    this.version++;
  }

  /** Call after writing `words` directly, with the span that was written. */
  widen(firstWord: number, endWord: number): void {
    this.firstWord = Math.min(this.firstWord, firstWord);
    this.endWord = Math.max(this.endWord, endWord);
    this.version++;
  }

  /** Narrows the span to the words in use. */
  trim(): void {
    const { words } = this;
    while (this.endWord > this.firstWord && words[this.endWord - 1] === 0) this.endWord--;
    while (this.firstWord < this.endWord && words[this.firstWord] === 0) this.firstWord++;
    if (this.firstWord >= this.endWord) {
      this.firstWord = words.length;
      this.endWord = 0;
    }
  }

  isEmpty(): boolean {
    if (this.endWord === 0) return true;
    if (this.words[this.firstWord] !== 0) return false;
    this.trim();
    return this.endWord === 0;
  }

  count(): number {
    let count = 0;
    for (let word = this.firstWord; word < this.endWord; word++) {
      count += countBits(this.words[word]);
    }
    return count;
  }

  /** The members in ascending order, in `target` if one is given. */
  toIds(target: Uint32Array = new Uint32Array(this.count())): Uint32Array {
    const { words, firstWord, endWord } = this;
    let length = 0;
    for (let word = firstWord; word < endWord; word++) {
      length = listBits(word, words[word], target, length);
    }
    return target;
  }

  /** Visits the members in ascending order. */
  forEachId(visit: (id: number) => void): void {
    this.forEachNotIn(NO_IDS, visit);
  }

  /** Visits the members that `other`, which may be of any size, lacks. */
  forEachNotIn(other: Bitset, visit: (id: number) => void): void {
    for (let word = this.firstWord; word < this.endWord; word++) {
      const excluded = word < other.endWord ? other.words[word] : 0;
      for (let bits = this.words[word] & ~excluded; bits !== 0; bits &= bits - 1) {
        visit(word * 32 + lowestBit(bits));
      }
    }
  }

  /** The members, or those that `within` has too, in a set with no room for higher ids. */
  copy(within?: Bitset): Bitset {
    const { firstWord } = this;
    const endWord = Math.min(this.endWord, within?.endWord ?? Infinity);
    const copy = new Bitset(endWord * 32);
    if (firstWord >= endWord) return copy;
    copy.words.set(this.words.subarray(firstWord, endWord), firstWord);
    if (within) for (let at = firstWord; at < endWord; at++) copy.words[at] &= within.words[at];
    copy.widen(firstWord, endWord);
    return copy;
  }

  /** The runs of whole words that have members, as ids. */
  occupiedRuns(): IdRange[] {
    const { words, endWord } = this;
    const runs: IdRange[] = [];
    for (let word = this.firstWord; word < endWord; word++) {
      const first = word;
      while (word < endWord && words[word] !== 0) word++;
      if (word > first) runs.push({ start: first * 32, end: word * 32 });
    }
    return runs;
  }

  /** The lowest id from `start` that is not a member, or `end` if there is none below that. */
  firstAbsent(start: number, end: number): number {
    return this.#firstUnlike(-1, start, end);
  }

  /** The lowest member from `start`, or `end` if there is none below that. */
  firstPresent(start: number, end: number): number {
    return this.#firstUnlike(0, start, end);
  }

  #firstUnlike(skipped: 0 | -1, start: number, end: number): number {
    let fromStart = -1 << start;
    for (let word = start >>> 5; word * 32 < end; word++) {
      const unlike = (this.words[word] ^ skipped) & fromStart;
      if (unlike !== 0) return Math.min(word * 32 + lowestBit(unlike), end);
      fromStart = -1;
    }
    return end;
  }
}

/** Never to be added to. */
export const NO_IDS = new Bitset(0);
