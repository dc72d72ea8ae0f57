import type { IdList } from "tickloom";
import { BLOCK } from "./extremes.ts";
import type { Members } from "./members.ts";

/** How a block of ids lies to a view. */
export const Nearness = { far: 0, near: 1, inView: 2 } as const;

/** Drawings for which a block stays wanted. Several cameras take turns, and must not undo each other's list. */
const MEMORY = 16;
/** A list may be this many times as long as it need be. It must save as much to be worth its making. */
export const SLACK = 4;

/** The members that are worth drawing, out of a crowd. It changes seldom, since each change is listed and sorted anew. */
export class Shortlist {
  /** In ascending order. Undefined for all of them. */
  ids: IdList | undefined;
  /** Rises whenever `ids` changes. */
  version = 0;
  /** By block, the last drawing that it was near, and whether it is in `ids`. */
  readonly #nearIn: Float64Array;
  readonly #isListed: Uint8Array;
  #listedBlocks = 0;
  #drawing = MEMORY;
  #membersVersion = -1;

  constructor(blocks: number) {
    this.#nearIn = new Float64Array(blocks);
    this.#isListed = new Uint8Array(blocks);
  }

  /** `nearness` is by block. */
  update(members: Members, nearness: Uint8Array): void {
    const since = ++this.#drawing - MEMORY;
    const [nearIn, isListed] = [this.#nearIn, this.#isListed];
    let wanted = 0;
    let lacksAny = false;
    for (let block = 0; block < nearness.length; block++) {
      if (nearness[block] !== Nearness.far) nearIn[block] = this.#drawing;
      if (nearIn[block] > since) wanted++;
      if (nearness[block] === Nearness.inView && isListed[block] === 0) lacksAny = true;
    }
    // Stricter for a list that is not there yet, or one on the edge would come and go.
    const isWorthIt = wanted * BLOCK * SLACK * (this.ids ? 1 : 2) <= members.ids.length;
    if (!isWorthIt) {
      if (this.ids) this.version++;
      this.ids = undefined;
      return;
    }
    const isStale = lacksAny || members.version !== this.#membersVersion;
    if (this.ids && !isStale && this.#listedBlocks <= SLACK * wanted) return;
    for (let block = 0; block < isListed.length; block++)
      isListed[block] = +(nearIn[block] > since);
    this.#listedBlocks = wanted;
    this.#membersVersion = members.version;
    this.#list(members.ids);
  }

  #list(members: IdList): void {
    const ids = new Uint32Array(this.#listedBlocks * BLOCK);
    let count = 0;
    for (let block = 0; block < this.#isListed.length; block++) {
      if (this.#isListed[block] === 0) continue;
      const end = (block + 1) * BLOCK;
      for (let at = firstFrom(members, end - BLOCK); at < members.length && members[at] < end; at++)
        ids[count++] = members[at];
    }
    this.ids = ids.subarray(0, count);
    this.version++;
  }
}

/** The index of the first of some ascending ids that is at least `id`. */
function firstFrom(ids: IdList, id: number): number {
  let [low, high] = [0, ids.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ids[middle] < id) low = middle + 1;
    else high = middle;
  }
  return low;
}
