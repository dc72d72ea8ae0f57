/** Ids from `start` up to, but not including, `end`. */
export interface IdRange {
  readonly start: number;
  readonly end: number;
}

/** The index of the lowest set bit of a word that is not zero. */
export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x5555_5555);
  const nibbles = (pairs & 0x3333_3333) + ((pairs >>> 2) & 0x3333_3333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f_0f0f, 0x0101_0101) >>> 24;
}

/** A set of ids. Every word outside `firstWord` to `endWord` is zero, so scans skip them. */
export class Bitset {
  readonly words: Int32Array;
  firstWord: number;
  endWord = 0;
  /** Rises with every change. */
  version = 0;

  /** `size` is a multiple of 32. */
  constructor(size: number) {
    this.words = new Int32Array(size / 32);
    this.firstWord = this.words.length;
  }

  has(id: number): boolean {
    return (this.words[id >>> 5] & (1 << id)) !== 0;
  }

  add(id: number): void {
    const word = id >>> 5;
    this.words[word] |= 1 << id;
    if (word < this.firstWord) this.firstWord = word;
    if (word >= this.endWord) this.endWord = word + 1;
    this.version++;
  }

  addRange(start: number, end: number): void {
    let id = start;
    while (id < end && id % 32 !== 0) this.add(id++);
    const wholeEnd = end - (end % 32);
    if (id < wholeEnd) {
      this.words.fill(-1, id / 32, wholeEnd / 32);
      this.widen(id / 32, wholeEnd / 32);
      id = wholeEnd;
    }
    while (id < end) this.add(id++);
  }

  delete(id: number): void {
    this.words[id >>> 5] &= ~(1 << id);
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
    let length = 0;
    for (let word = this.firstWord; word < this.endWord; word++) {
      for (let bits = this.words[word]; bits !== 0; bits &= bits - 1) {
        target[length++] = word * 32 + lowestBit(bits);
      }
    }
    return target;
  }

  /** The lowest id from `start` that is not a member, or `end` if there is none below that. */
  firstAbsent(start: number, end: number): number {
    let fromStart = -1 << start;
    for (let word = start >>> 5; word * 32 < end; word++) {
      const absent = ~this.words[word] & fromStart;
      if (absent !== 0) return Math.min(word * 32 + lowestBit(absent), end);
      fromStart = -1;
    }
    return end;
  }
}
