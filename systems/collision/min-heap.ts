import { withRoom } from "./buffers.ts";

/** Gives back whole numbers in order of their keys and, where keys are equal, of the numbers. */
export class MinHeap {
  length = 0;
  /** The key for `push`, and the key that `pop` took. As an argument, a float could be garbage. */
  key = 0;
  #keys = new Float64Array(64);
  #items = new Int32Array(64);

  push(item: number): void {
    if (this.length === this.#items.length) {
      this.#keys = withRoom(this.#keys, this.length + 1);
      this.#items = withRoom(this.#items, this.length + 1);
    }
    const { key } = this;
    const keys = this.#keys;
    const items = this.#items;
    let at = this.length++;
    while (at > 0) {
      const parent = (at - 1) >> 1;
      if (keys[parent] < key || (keys[parent] === key && items[parent] <= item)) break;
      keys[at] = keys[parent];
      items[at] = items[parent];
      at = parent;
    }
    keys[at] = key;
    items[at] = item;
  }

  pop(): number {
    const keys = this.#keys;
    const items = this.#items;
    const least = items[0];
    this.key = keys[0];
    const length = --this.length;
    const key = keys[length];
    const item = items[length];
    let at = 0;
    for (let child = 1; child < length; child = 2 * at + 1) {
      // The last item is still in place, so there is always a second child to look at.
      const isTie = keys[child + 1] === keys[child];
      child += isTie ? +(items[child + 1] < items[child]) : +(keys[child + 1] < keys[child]);
      if (key < keys[child] || (key === keys[child] && item <= items[child])) break;
      keys[at] = keys[child];
      items[at] = items[child];
      at = child;
    }
    keys[at] = key;
    items[at] = item;
    return least;
  }
}
