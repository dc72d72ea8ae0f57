import type { ListHeap } from "./list-heap.ts";
import type { ListStorage } from "./list-storage.ts";

/**
 * The column of a `list` field, for hot loops. Elements are numbers, as in a column of their own
 * field: 0 or 1 for a `bool`, a code for an enum or text, and an id for an entity.
 */
export class ListColumn {
  readonly #storage: ListStorage;
  readonly #heap: ListHeap;
  readonly #holdsEntities: boolean;

  /** @internal */
  constructor(storage: ListStorage) {
    this.#storage = storage;
    this.#heap = storage.heap;
    this.#holdsEntities = storage.element.field.shape.kind === "entity";
  }

  length(id: number): number {
    return this.#heap.lengthOf(this.#storage.demandBlock(id));
  }

  /** An index outside the list is an error. */
  get(id: number, index: number): number {
    const code = this.#heap.elements[this.#placeOf(id, index)];
    return this.#holdsEntities ? (this.#storage.element.decode(code) as number) : code;
  }

  set(id: number, index: number, value: number): void {
    this.#put(this.#placeOf(id, index), value);
  }

  push(id: number, value: number): void {
    const heap = this.#heap;
    const block = this.#storage.demandBlock(id);
    const length = heap.lengthOf(block);
    if (length < heap.capacityOf(block) && length < this.#storage.maxLength) {
      // Most pushes find room in the block, and need none of `insert`'s work.
      this.#put(heap.startOf(heap.resize(block, length + 1)) + length, value);
    } else this.insert(id, length, value);
  }

  /** Moves the elements from `index` on up by one. `index` may be the length. */
  insert(id: number, index: number, value: number): void {
    if (index !== this.length(id)) this.#placeOf(id, index);
    this.#put(this.#storage.makeRoom(id, index, 0, 1), value);
  }

  /** Gives the element, and moves those after it down by one. */
  remove(id: number, index: number): number {
    const value = this.get(id, index);
    this.#storage.makeRoom(id, index, 1, 0);
    return value;
  }

  /** The first index that holds `value`, or -1. */
  indexOf(id: number, value: number): number {
    const length = this.length(id);
    for (let index = 0; index < length; index++) if (this.get(id, index) === value) return index;
    return -1;
  }

  clear(id: number): void {
    this.#storage.makeRoom(id, 0, this.length(id), 0);
  }

  #put(place: number, value: number): void {
    this.#heap.elements[place] = this.#holdsEntities ? this.#storage.element.encode(value) : value;
  }

  #placeOf(id: number, index: number): number {
    const block = this.#storage.demandBlock(id);
    const length = this.#heap.lengthOf(block);
    if (index >>> 0 === index && index < length) return this.#heap.startOf(block) + index;
    throw new Error(`${this.#storage.label} has no index ${index}: its length is ${length}.`);
  }
}
