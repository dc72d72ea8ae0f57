import { Bitset } from "./bitset.ts";
import { type Filler, fillerOf } from "./blueprint.ts";
import { listProblem } from "./check-value.ts";
import { Column, ColumnPlan, type Lookups } from "./column.ts";
import { ARRAY_TYPES, type ListShape, type NumberArray } from "./fields.ts";
import { ListColumn } from "./list-column.ts";
import { EMPTY, ListHeap, type SavedHeap } from "./list-heap.ts";
import { listView } from "./list-view.ts";
import type { ColumnMemory } from "./memory.ts";

/**
 * A `list` field in one world. Its `data` holds each entity's block in the heap. The rest of the
 * engine reaches this code only through the field, so a game with no list never loads it.
 */
export class ListStorage extends Column {
  /** Turns one element into its code and back. */
  readonly element: Column;
  readonly maxLength: number;
  readonly heap: ListHeap;
  /** The ids that may own a block. For any other, `data` is left over from an earlier heap. */
  readonly #owners: Bitset;
  #sweptVersion = -1;

  constructor(
    plan: ColumnPlan,
    data: NumberArray,
    lookups: Lookups,
    readonly members: Bitset,
    memory: ColumnMemory,
  ) {
    super(plan, data, lookups);
    const { label, key, field } = plan;
    const { element, maxLength } = field.shape as ListShape;
    const cell = new ARRAY_TYPES[element.type](1);
    this.element = new Column(new ColumnPlan(label, key, element), cell, lookups);
    this.maxLength = maxLength;
    this.heap = new ListHeap(label, element.type, memory);
    this.#owners = new Bitset(members.words.length * 32);
    memory.lists.push(this);
  }

  override exposed(): ListColumn {
    return new ListColumn(this);
  }

  override reset(id: number): void {
    this.heap.free(this.#blockOf(id));
    this.data[id] = EMPTY;
  }

  override spread(from: number, ids: Uint32Array): void {
    const codes = this.codesOf(from).slice();
    for (const id of ids) this.setCodes(id, codes);
  }

  override read(id: number): unknown[] {
    return Array.from(this.codesOf(id), (code) => this.element.decode(code));
  }

  override write(id: number, value: unknown): void {
    const problem = listProblem(this.maxLength, value);
    if (problem) throw new Error(`${this.label}: ${problem}`);
    this.setCodes(id, this.encodeAll(value as unknown[]));
  }

  encodeAll(values: readonly unknown[]): number[] {
    return Array.from(values, (value) => this.element.encode(value));
  }

  /** What `world.get` gives for the field. */
  viewOf(id: number, beforeWrite: (id: number) => void): unknown[] {
    return listView(this, id, beforeWrite);
  }

  /** Writes a list as a scene gives it, drawing each element anew for each entity. */
  fillerOf(values: readonly unknown[]): Filler {
    const { element } = this;
    const fillers = values.map((value) => fillerOf(element, 0, value ?? element.field.initial));
    return (start, end, context) => {
      for (let id = start; id < end; id++) {
        const first = this.#resize(id, fillers.length);
        for (let index = 0; index < fillers.length; index++) {
          fillers[index](0, 1, context);
          this.heap.elements[first + index] = element.data[0];
        }
      }
    };
  }

  /** A view of the heap, good until a list next grows. */
  codesOf(id: number): NumberArray {
    const block = this.#blockOf(id);
    const start = this.heap.startOf(block);
    return this.heap.elements.subarray(start, start + this.heap.lengthOf(block));
  }

  setCodes(id: number, codes: ArrayLike<number>): void {
    const start = this.#resize(id, codes.length);
    this.heap.elements.set(codes, start);
  }

  /** A member's block. */
  demandBlock(id: number): number {
    if (this.members.has(id)) return this.data[id];
    throw new Error(`Cannot use ${this.label}: entity ${id} is gone or lacks the component.`);
  }

  /** Replaces `removed` elements from `index` with `added` unwritten ones, and gives the first's place. */
  makeRoom(id: number, index: number, removed: number, added: number): number {
    const length = this.heap.lengthOf(this.demandBlock(id));
    const start = this.#resize(id, length - removed + added);
    const at = start + index;
    if (index + removed < length) {
      this.heap.elements.copyWithin(at + added, at + removed, start + length);
    }
    return at;
  }

  /** At the end of a tick: frees the lists of those who have died or lost the component. */
  sweep(): void {
    if (this.members.version !== this.#sweptVersion) this.#freeDeparted();
    if (this.heap.isMostlyGarbage) this.#compact();
  }

  // Apart from `sweep`, where their closures would cost an allocation in every tick.

  #freeDeparted(): void {
    const owners = this.#owners;
    owners.forEachNotIn(this.members, (id) => {
      this.reset(id);
      owners.delete(id);
    });
    this.#sweptVersion = this.members.version;
  }

  #compact(): void {
    const { heap, data } = this;
    const owners = this.#owners;
    owners.forEachId((id) => {
      if (data[id] === EMPTY) owners.delete(id);
    });
    heap.compact(data, owners.toIds());
  }

  /** Call once `members` and their `data` are back. */
  restore(saved: SavedHeap | undefined): void {
    const { words, firstWord, endWord } = this.members;
    this.heap.restore(saved);
    this.#owners.clear();
    this.#owners.words.set(words.subarray(firstWord, endWord), firstWord);
    this.#owners.widen(firstWord, endWord);
  }

  #blockOf(id: number): number {
    return this.#owners.has(id) ? this.data[id] : EMPTY;
  }

  /** Gives the index in the heap's elements at which the list now starts. */
  #resize(id: number, length: number): number {
    if (length > this.maxLength) {
      throw new Error(
        `${this.label} cannot hold more than ${this.maxLength} elements. Check its length first, or raise its "maxLength".`,
      );
    }
    const block = this.heap.resize(this.#blockOf(id), length);
    this.data[id] = block;
    this.#owners.add(id);
    return this.heap.startOf(block);
  }
}
