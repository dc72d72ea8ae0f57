type Numbers = Int32Array | Uint32Array | Float32Array | Float64Array;

/** The same array if it holds `length` numbers, or else a larger copy. */
export function withRoom<Held extends Numbers>(array: Held, length: number): Held {
  if (array.length >= length) return array;
  const Type = array.constructor as new (length: number) => Held;
  const larger = new Type(Math.max(length, array.length * 2));
  larger.set(array);
  return larger;
}

/** A list of ids that keeps its memory from one tick to the next. */
export class IdBuffer {
  ids = new Int32Array(64);
  length = 0;

  copy(ids: ArrayLike<number>): void {
    this.ids = withRoom(this.ids, ids.length);
    this.ids.set(ids);
    this.length = ids.length;
  }

  push(id: number): void {
    if (this.length === this.ids.length) this.ids = withRoom(this.ids, this.length + 1);
    this.ids[this.length++] = id;
  }
}
