import { Bitset } from "./bitset.ts";

/** The sets that a query combines. */
export interface Clauses {
  /** An id is in each of these; there is at least one. */
  readonly all: readonly Bitset[];
  readonly none: readonly Bitset[];
  /** An id is in at least one set of each group. */
  readonly some: readonly (readonly Bitset[])[];
}

/** The ids that match some clauses, worked out again only when a set has changed. */
export class Query {
  readonly #matches: Bitset;
  readonly #sources: readonly Bitset[];
  #sourcesVersion = -1;
  #ids: Uint32Array = new Uint32Array(0);
  #idsVersion = -1;
  #lentInTurn = -1;

  constructor(
    private readonly clauses: Clauses,
    size: number,
  ) {
    this.#matches = new Bitset(size);
    this.#sources = [...clauses.all, ...clauses.none, ...clauses.some.flat()];
  }

  matches(): Bitset {
    const sources = this.#sources;
    let version = 0;
    for (let index = 0; index < sources.length; index++) version += sources[index].version;
    if (version !== this.#sourcesVersion) {
      this.#sourcesVersion = version;
      this.#combine();
    }
    return this.#matches;
  }

  /** A list lent out earlier in the same `turn` may be under a loop, so it is left as it is. */
  ids(turn: number): Uint32Array {
    const matches = this.matches();
    if (matches.version !== this.#idsVersion) {
      this.#idsVersion = matches.version;
      const count = matches.count();
      let { buffer } = this.#ids;
      if (this.#lentInTurn === turn || buffer.byteLength < count * 4) {
        // Room to grow, so that a swelling crowd does not need a new buffer every tick.
        buffer = new ArrayBuffer((count + (count >>> 3)) * 4);
      }
      if (buffer !== this.#ids.buffer || count !== this.#ids.length) {
        this.#ids = new Uint32Array(buffer, 0, count);
      }
      matches.toIds(this.#ids);
    }
    this.#lentInTurn = turn;
    return this.#ids;
  }

  #combine(): void {
    const matches = this.#matches;
    const { all } = this.clauses;
    let first = 0;
    let end = matches.words.length;
    for (let index = 0; index < all.length; index++) {
      all[index].trim();
      first = Math.max(first, all[index].firstWord);
      end = Math.min(end, all[index].endWord);
    }
    matches.trim();
    if (matches.endWord > 0 && (matches.firstWord < first || matches.endWord > end)) {
      matches.clear();
    }
    let changed = 0;
    for (let word = first; word < end; word++) {
      const bits = this.#matchesIn(word);
      changed |= bits ^ matches.words[word];
      matches.words[word] = bits;
    }
    if (changed !== 0) matches.widen(first, end);
  }

  #matchesIn(word: number): number {
    const { all, none, some } = this.clauses;
    let bits = -1;
    for (let index = 0; index < all.length; index++) bits &= all[index].words[word];
    for (let index = 0; index < none.length; index++) bits &= ~none[index].words[word];
    for (let group = 0; group < some.length; group++) {
      const sets = some[group];
      let either = 0;
      for (let index = 0; index < sets.length; index++) either |= sets[index].words[word];
      bits &= either;
    }
    return bits;
  }
}
