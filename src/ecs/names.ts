import type { Bitset } from "./bitset.ts";
import { dropLowestId, pushId } from "./id-heap.ts";
import type { Store } from "./store.ts";

/** Namings that even a small index takes in before it is built afresh. */
const LEAST_ROOM = 1024;

/**
 * Finds entities by name. It hears only of names being given: an entity that has since died or
 * lost its name is dropped by the search that meets it, so a despawn costs nothing here.
 */
export class NameIndex {
  /** A heap of ids for each name. Built by the first search. */
  #holders: Map<string, number[]> | undefined;
  /** Named since the last search. */
  readonly #newcomers: number[] = [];
  /** Namings left until a fresh index, which bounds the entries that no search comes to drop. */
  #room = 0;
  #searchedInTurn = -1;

  constructor(
    readonly store: Store,
    private readonly alive: Bitset,
  ) {}

  /** The entity has just been given a name, or is about to be. */
  note(id: number): void {
    if (!this.#holders) return;
    if (--this.#room < 0) this.forget();
    else this.#newcomers.push(id);
  }

  /** Any name may have changed. */
  forget(): void {
    this.#holders = undefined;
    this.#newcomers.length = 0;
  }

  /** The living entity with this name, or 0. Of several, the lowest id. */
  find(name: string, turn: number): number {
    // A system that has had the column itself can rename unheard.
    if (this.store.isLent && turn !== this.#searchedInTurn) this.forget();
    this.#searchedInTurn = turn;
    const heap = this.#catchUp().get(name);
    if (!heap) return 0;
    while (heap.length > 0 && this.#nameOf(heap[0]) !== name) dropLowestId(heap);
    return heap.length > 0 ? heap[0] : 0;
  }

  #catchUp(): Map<string, number[]> {
    if (!this.#holders) {
      const ids = this.store.members.toIds();
      this.#holders = new Map();
      this.#room = LEAST_ROOM + ids.length;
      for (const id of ids) this.#enter(id, this.#holders);
    }
    const newcomers = this.#newcomers;
    while (newcomers.length > 0) this.#enter(newcomers.pop() as number, this.#holders);
    return this.#holders;
  }

  #enter(id: number, holders: Map<string, number[]>): void {
    const name = this.#nameOf(id);
    if (name === undefined) return;
    const heap = holders.get(name);
    if (heap) pushId(heap, id);
    else holders.set(name, [id]);
  }

  #nameOf(id: number): string | undefined {
    if (!this.alive.has(id) || !this.store.members.has(id)) return undefined;
    const [value] = this.store.columns;
    return value.read(id) as string;
  }
}
