import { ARRAY_TYPES, type NumberArray, type NumberType } from "./fields.ts";
import type { ColumnMemory } from "./memory.ts";

/** Blocks are measured in cells of this many bytes, so that every type of element is aligned. */
const CELL_BYTES = 8;
const MOST_CELLS = (1 << 30) / CELL_BYTES;
/** Less garbage than this is not worth a compaction. */
const LEAST_GARBAGE_CELLS = 512;

/** The block that every list has until it gets an element. It is never written. */
export const EMPTY = 0;

export interface SavedHeap {
  readonly bytes: Uint8Array;
  readonly garbage: number;
}

/**
 * The elements of all the lists of one field, in one buffer. Each list is a block: a cell with its
 * length and capacity, and then its elements. A block is known by the index of its first cell.
 * New blocks go at the end, and `compact` closes the gaps that freed ones leave.
 */
export class ListHeap {
  elements: NumberArray;
  #headers = new Uint32Array(0);
  #bytes = new Uint8Array(0);
  /** In cells, as is `#garbage`. */
  #used = 1;
  #garbage = 0;
  readonly #perCell: number;

  constructor(
    private readonly label: string,
    private readonly type: NumberType,
    private readonly memory: ColumnMemory,
  ) {
    this.elements = new ARRAY_TYPES[type](0);
    this.#perCell = CELL_BYTES / this.elements.BYTES_PER_ELEMENT;
    this.#replaceBuffer(1);
  }

  get isMostlyGarbage(): boolean {
    return this.#garbage > LEAST_GARBAGE_CELLS && this.#garbage * 2 > this.#used;
  }

  lengthOf(block: number): number {
    return this.#headers[block * 2];
  }

  capacityOf(block: number): number {
    return this.#headers[block * 2 + 1];
  }

  /** The index in `elements` of the block's first. */
  startOf(block: number): number {
    return (block + 1) * this.#perCell;
  }

  /** Gives the block, which has moved if it was too small. The caller writes any new elements. */
  resize(block: number, length: number): number {
    const capacity = this.capacityOf(block);
    const resized = length > capacity ? this.#move(block, Math.max(length, capacity * 2)) : block;
    this.#headers[resized * 2] = length;
    return resized;
  }

  free(block: number): void {
    if (block !== EMPTY) this.#garbage += this.#cellsFor(this.capacityOf(block));
  }

  /** Moves the blocks of `owners` to a new buffer, and writes their new places into `blocks`. */
  compact(blocks: NumberArray, owners: Uint32Array): void {
    const old = this.#bytes;
    const sizes = owners.map((id) => this.#cellsFor(this.capacityOf(blocks[id])));
    this.#replaceBuffer(sizes.reduce((sum, cells) => sum + cells, 1));
    this.#used = 1;
    this.#garbage = 0;
    owners.forEach((id, index) => {
      const start = blocks[id] * CELL_BYTES;
      const bytes = old.subarray(start, start + sizes[index] * CELL_BYTES);
      this.#bytes.set(bytes, this.#used * CELL_BYTES);
      blocks[id] = this.#used;
      this.#used += sizes[index];
    });
  }

  save(): SavedHeap {
    return { bytes: this.#bytes.slice(0, this.#used * CELL_BYTES), garbage: this.#garbage };
  }

  /** Without `saved`, it empties the heap. */
  restore(saved: SavedHeap | undefined): void {
    const { bytes, garbage } = saved ?? { bytes: new Uint8Array(CELL_BYTES), garbage: 0 };
    const room = this.#bytes.length;
    this.#used = bytes.length / CELL_BYTES;
    this.#garbage = garbage;
    if (room < bytes.length || room > bytes.length * 4) this.#replaceBuffer(this.#used);
    this.#bytes.set(bytes);
  }

  #cellsFor(capacity: number): number {
    return 1 + Math.ceil(capacity / this.#perCell);
  }

  #move(block: number, capacity: number): number {
    const moved = this.#used;
    const cells = this.#cellsFor(capacity);
    if ((moved + cells) * CELL_BYTES > this.#bytes.length) this.#grow(moved + cells);
    this.#used += cells;
    this.#headers[moved * 2 + 1] = (cells - 1) * this.#perCell;
    const start = this.startOf(block);
    this.elements.copyWithin(this.startOf(moved), start, start + this.lengthOf(block));
    this.free(block);
    return moved;
  }

  #grow(cells: number): void {
    if (cells > MOST_CELLS) {
      throw new Error(
        `${this.label}: its lists need more than 1 GiB in all. Keep fewer or shorter ones.`,
      );
    }
    const old = this.#bytes.subarray(0, this.#used * CELL_BYTES);
    this.#replaceBuffer(cells);
    this.#bytes.set(old);
  }

  /** Zeros, with room for twice `cells`. */
  #replaceBuffer(cells: number): void {
    const buffer = new ArrayBuffer(Math.min(cells * 2, MOST_CELLS) * CELL_BYTES);
    this.memory.byteLength += buffer.byteLength - this.#bytes.length;
    this.#bytes = new Uint8Array(buffer);
    this.#headers = new Uint32Array(buffer);
    this.elements = new ARRAY_TYPES[this.type](buffer);
  }
}
