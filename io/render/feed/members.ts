import type { IdList } from "tickloom";

/** Ids from `start` up to, but not including, `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Fewer unused ids than this between two members are cheaper to copy than to step over. */
const SHORTEST_GAP = 512;

/** Who is drawn, and who has joined since the last look. */
export class Members {
  ids: IdList = new Uint32Array(0);
  /** They hold every member, with short gaps. */
  spans: readonly Span[] = [];
  /** Rises whenever someone joins or leaves. */
  version = 0;
  /** By id, 1 for a member that the last look did not see. Undefined if there is none. */
  newcomers: Uint8Array | undefined;
  /** By id, the serial of a member, or else 0. */
  readonly #owners: Uint32Array;
  readonly #isNew: Uint8Array;
  #count = 0;
  #revision: number | undefined;

  constructor(idLimit: number) {
    this.#owners = new Uint32Array(idLimit);
    this.#isNew = new Uint8Array(idLimit);
  }

  /** While `revision` stands, nobody has left, so the same number of ids are the same members. */
  update(ids: IdList, serials: Readonly<Uint32Array>, revision?: number): void {
    this.ids = ids;
    this.newcomers = undefined;
    const stands = revision !== undefined && revision === this.#revision;
    this.#revision = revision;
    if (stands && ids.length === this.#count) return;
    const owners = this.#owners;
    const allKnown = areKnown(ids, owners, serials);
    if (allKnown && ids.length === this.#count) return;

    if (!allKnown) this.newcomers = markNew(this.#isNew, ids, owners, serials);
    for (const { start, end } of this.spans) owners.fill(0, start, end);
    this.spans = enrol(ids, owners, serials);
    this.#count = ids.length;
    this.version++;
  }
}

type Serials = Readonly<Uint32Array>;

function areKnown(ids: IdList, owners: Serials, serials: Serials): boolean {
  for (let index = 0; index < ids.length; index++) {
    const id = ids[index];
    if (owners[id] !== serials[id]) return false;
  }
  return true;
}

function markNew(isNew: Uint8Array, ids: IdList, owners: Serials, serials: Serials): Uint8Array {
  for (let index = 0; index < ids.length; index++) {
    const id = ids[index];
    isNew[id] = owners[id] === serials[id] ? 0 : 1;
  }
  return isNew;
}

function enrol(ids: IdList, owners: Uint32Array, serials: Serials): Span[] {
  const spans: Span[] = [];
  let start = ids[0];
  for (let index = 0; index < ids.length; index++) {
    const id = ids[index];
    owners[id] = serials[id];
    const isLast = index + 1 === ids.length;
    if (isLast || ids[index + 1] - id > SHORTEST_GAP) {
      spans.push({ start, end: id + 1 });
      if (!isLast) start = ids[index + 1];
    }
  }
  return spans;
}
