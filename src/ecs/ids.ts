import { Bitset, bitsBetween, countBits, type IdRange, listBits } from "./bitset.ts";
import { ID_LIMIT } from "./references.ts";

/** Pools start here, so that the few plain entities of a scene keep small ids. */
export const FIRST_POOL_ID = 4096;
export const MOST_POOLS = 1024;

/** The most entities that a world holds: 2^24 ids, less room to align its pools. */
export const MOST_ENTITIES = ID_LIMIT - FIRST_POOL_ID - 32 * MOST_POOLS - 32;

export interface PoolPlan {
  /** The prefab whose spawns go here. A pool that a scene fills without one has none. */
  readonly prefab: string | undefined;
  readonly size: number;
}

/** The part of a capacity that is set aside, for a driver that can start over with more. */
export interface PartialRoom {
  /** For plain entities. They are the ids that the whole capacity would give out first. */
  readonly ids: number;
  /** Called as soon as the rest would make a difference. */
  outgrow(): never;
}

/** Ids that spawns of one kind draw from: a pool's, or those of plain entities. */
export class Region {
  /** No id below this is free. */
  #cursor = 0;
  /** The ids from the cursor up to this are free, but marked as taken ahead of time. They share a word. */
  #runEnd = 0;

  constructor(
    readonly ranges: readonly IdRange[],
    private readonly taken: Bitset,
    readonly pool?: PoolPlan,
    private readonly partial?: PartialRoom,
  ) {}

  /** The lowest free id, or 0 if the region is full. */
  lowestFree(): number {
    this.#endRun();
    const { ranges } = this;
    for (let index = 0; index < ranges.length; index++) {
      const { start, end } = ranges[index];
      if (this.#cursor >= end) continue;
      this.#cursor = this.taken.firstAbsent(Math.max(start, this.#cursor), end);
      if (this.#cursor < end) return this.#cursor;
    }
    return this.partial?.outgrow() ?? 0;
  }

  /** Takes the lowest free id, or gives 0 if the region is full. */
  take(): number {
    const id = this.#cursor;
    if (id >= this.#runEnd) return this.#takeFirstOfRun();
    this.#cursor = id + 1;
    return id;
  }

  #takeFirstOfRun(): number {
    const id = this.lowestFree();
    if (id === 0) return 0;
    const { ranges, taken } = this;
    let range = 0;
    while (ranges[range].end <= id) range++;
    const wordEnd = id - (id % 32) + 32;
    this.#runEnd = taken.firstPresent(id, Math.min(ranges[range].end, wordEnd));
    this.#cursor = id + 1;
    taken.addRange(id, this.#runEnd);
    return id;
  }

  #endRun(): void {
    const word = this.#cursor >>> 5;
    if (this.#cursor < this.#runEnd) {
      this.taken.deleteBits(word, bitsBetween(word, this.#cursor, this.#runEnd));
    }
    this.#runEnd = 0;
  }

  /** How many ids are free, counting no further than `most`. */
  countFree(most: number): number {
    let count = 0;
    this.#visitFree((_, bits) => {
      count += countBits(bits);
      return count < most;
    });
    if (count < most) this.partial?.outgrow();
    return Math.min(count, most);
  }

  /** Fills `target` with the lowest free ids. Those that do not fit fall off its end. */
  listFree(target: Uint32Array): void {
    let length = 0;
    this.#visitFree((word, bits) => {
      length = listBits(word, bits, target, length);
      return length < target.length;
    });
  }

  /** Visits the free ids a word at a time, for as long as `visit` gives true. */
  #visitFree(visit: (word: number, bits: number) => boolean): void {
    const { words } = this.taken;
    const lowest = this.lowestFree();
    if (lowest === 0) return;
    for (const { start, end } of this.ranges) {
      for (let word = Math.max(start, lowest) >>> 5; word * 32 < end; word++) {
        if (!visit(word, ~words[word] & bitsBetween(word, start, end))) return;
      }
    }
  }

  /** The next `count` ids of a region in which nothing has been freed yet. */
  nextFresh(count: number): IdRange[] {
    const runs: IdRange[] = [];
    this.#endRun();
    let left = count;
    for (const range of this.ranges) {
      const start = Math.max(range.start, this.#cursor);
      const end = Math.min(range.end, start + left);
      if (start >= end) continue;
      runs.push({ start, end });
      left -= end - start;
      this.#cursor = end;
    }
    if (left > 0) this.partial?.outgrow();
    return runs;
  }

  searchFrom(id: number): void {
    this.#endRun();
    this.#cursor = Math.min(this.#cursor, id);
  }
}

/** The layout of a world's ids, and which are taken. */
export class Ids {
  /** One more than the highest id, rounded up to whole bitset words. */
  readonly size: number;
  /** The living, those despawned in this tick, and the few that a region is about to give out. */
  readonly taken: Bitset;
  readonly plain: Region;
  readonly pools: readonly Region[];
  readonly #poolsEnd: number;

  constructor(
    readonly capacity: number,
    plans: readonly PoolPlan[],
    room?: PartialRoom,
  ) {
    if (plans.length > MOST_POOLS) throw new Error(`A world holds at most ${MOST_POOLS} pools.`);
    let next = FIRST_POOL_ID;
    const poolRanges = plans.map(({ size }) => {
      const start = next;
      next = wholeWords(start + size);
      return { start, end: start + size };
    });
    this.#poolsEnd = next;

    const wholeCount = plans.reduce((left, { size }) => left - size, capacity);
    const partial = room && room.ids < wholeCount ? room : undefined;
    const plainCount = partial?.ids ?? wholeCount;
    const below = Math.min(plainCount, FIRST_POOL_ID - 1);
    const plainRanges = [{ start: 1, end: 1 + below }];
    if (plainCount > below) plainRanges.push({ start: next, end: next + plainCount - below });

    this.size = wholeWords(Math.max(...[...plainRanges, ...poolRanges].map(({ end }) => end)));
    this.taken = new Bitset(this.size);
    this.plain = new Region(plainRanges, this.taken, undefined, partial);
    this.pools = plans.map((plan, index) => new Region([poolRanges[index]], this.taken, plan));
  }

  isPooled(id: number): boolean {
    return id >= FIRST_POOL_ID && id < this.#poolsEnd;
  }

  /** Frees some ids of one word, which is never shared by two regions. */
  free(word: number, bits: number): void {
    const first = word * 32;
    this.taken.deleteBits(word, bits);
    let pool = this.isPooled(first) ? this.pools.length - 1 : -1;
    while (pool >= 0 && this.pools[pool].ranges[0].start > first) pool--;
    (pool < 0 ? this.plain : this.pools[pool]).searchFrom(first);
  }

  /** After a restore, exactly the living are taken. */
  resetTo(alive: Bitset): void {
    for (const region of [this.plain, ...this.pools]) region.searchFrom(0);
    this.taken.clear();
    this.taken.words.set(alive.words.subarray(alive.firstWord, alive.endWord), alive.firstWord);
    this.taken.widen(alive.firstWord, alive.endWord);
  }
}

function wholeWords(ids: number): number {
  return Math.ceil(ids / 32) * 32;
}
