import type { Bitset, IdRange } from "./bitset.ts";
import { IdBuffer } from "./id-buffer.ts";
import { RangeBuffer } from "./range-buffer.ts";

/** How many of a query's sets play each part. The sets come in this order. */
export interface Clauses {
  /** An id is in each of these; there is at least one. */
  readonly all: number;
  readonly none: number;
  /** An id is in at least one set of each group. */
  readonly some: readonly number[];
}

/** The ids that match some clauses, worked out again only when a set has changed. */
export class Query {
  readonly #matches: Bitset;
  readonly #sources: readonly Bitset[];
  #sourcesVersion = -1;
  readonly #ids = new IdBuffer();
  #idsVersion = -1;
  #ranges: RangeBuffer | undefined;
  #rangesVersion = -1;

  /** `matches` is an empty set, for this query to keep. */
  constructor(
    sources: readonly Bitset[],
    private readonly clauses: Clauses,
    matches: Bitset,
  ) {
    this.#matches = matches;
    this.#sources = sources;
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
    this.#ranges ??= new RangeBuffer();
    if (matches.version !== this.#rangesVersion) {
      this.#rangesVersion = matches.version;
      this.#ranges.refill(matches, turn);
    }
    return this.#ranges.lend(turn);
  }

  #combine(): void {
    const matches = this.#matches;
    const sources = this.#sources;
    let first = 0;
    let end = matches.words.length;
    for (let index = 0; index < this.clauses.all; index++) {
      sources[index].trim();
      first = Math.max(first, sources[index].firstWord);
      end = Math.min(end, sources[index].endWord);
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
    const sources = this.#sources;
    let bits = -1;
    let at = 0;
    for (; at < all; at++) bits &= sources[at].words[word];
    for (const end = all + none; at < end; at++) bits &= ~sources[at].words[word];
    for (let group = 0; group < some.length; group++) {
      let either = 0;
      for (const end = at + some[group]; at < end; at++) either |= sources[at].words[word];
      bits &= either;
    }
    return bits;
  }
}
