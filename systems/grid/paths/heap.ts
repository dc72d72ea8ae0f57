/** A binary heap of cells, with the least key on top. */
export class Heap {
  size = 0;
  readonly #cells: number[] = [];
  readonly #keys: number[] = [];

  push(cell: number, key: number): void {
    const cells = this.#cells;
    const keys = this.#keys;
    let at = this.size++;
    // It rises past its equals, so that a search follows one of many equal ways to the end.
    for (let parent = (at - 1) >> 1; at > 0 && keys[parent] >= key; parent = (at - 1) >> 1) {
      cells[at] = cells[parent];
      keys[at] = keys[parent];
      at = parent;
    }
    cells[at] = cell;
    keys[at] = key;
  }

  pop(): number {
    const cells = this.#cells;
    const keys = this.#keys;
    const top = cells[0];
    const last = --this.size;
    let at = 0;
    for (let child = 1; child < last; child = 2 * at + 1) {
      if (child + 1 < last && keys[child + 1] < keys[child]) child++;
      if (keys[child] > keys[last]) break;
      cells[at] = cells[child];
      keys[at] = keys[child];
      at = child;
    }
    cells[at] = cells[last];
    keys[at] = keys[last];
    return top;
  }
}
