import type { Bitset, IdRange } from "./bitset.ts";

/** A set as its runs of consecutive ids, in a list that is reused like an `IdBuffer`'s. */
export class RangeBuffer {
  #ranges: { start: number; end: number }[] = [];
  #lentInTurn = -1;

  refill(set: Bitset, turn: number): void {
    if (this.#lentInTurn === turn) this.#ranges = [];
    const ranges = this.#ranges;
    const limit = set.endWord * 32;
    let count = 0;
    for (let start = set.firstPresent(set.firstWord * 32, limit); start < limit; count++) {
      const end = set.firstAbsent(start, limit);
      if (count === ranges.length) ranges.push({ start, end });
      ranges[count].start = start;
      ranges[count].end = end;
      start = set.firstPresent(end, limit);
    }
    ranges.length = count;
  }

  lend(turn: number): readonly IdRange[] {
    this.#lentInTurn = turn;
    return this.#ranges;
  }
}
