import { Bitset, type IdRange } from "./bitset.ts";
import { IdBuffer } from "./id-buffer.ts";
import { RangeBuffer } from "./range-buffer.ts";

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
  readonly #ids = new IdBuffer();
  #idsVersion = -1;
  readonly #ranges = new RangeBuffer();
  #rangesVersion = -1;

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

  /** Cheaper than `matches` while the sets keep changing. */
  has(id: number): boolean {
    return (this.#matchesIn(id >>> 5) & (1 << id)) !== 0;
  }

  dependsOn(set: Bitset): boolean {
    return this.#sources.includes(set);
  }

  ids(turn: number): Uint32Array {
    const matches = this.matches();
    if (matches.version !== this.#idsVersion) {
      this.#idsVersion = matches.version;
      matches.toIds(this.#ids.resize(matches.count(), turn));
    }
    return this.#ids.lend(turn);
  }

  ranges(turn: number): readonly IdRange[] {
    const matches = this.matches();
    if (matches.version !== this.#rangesVersion) {
      this.#rangesVersion = matches.version;
      this.#ranges.refill(matches, turn);
    }
    return this.#ranges.lend(turn);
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
