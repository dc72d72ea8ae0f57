const NONE = new Uint32Array(0);

/** An array of ids that is handed out again and again, so that a steady tick allocates nothing. */
export class IdBuffer {
  #ids: Uint32Array = NONE;
  #room = 0;
  #lentInTurn = -1;

  /** A list lent out earlier in the same `turn` may be under a loop, so it is left as it is. */
  resize(count: number, turn: number): Uint32Array {
    if (this.#lentInTurn === turn || this.#room < count) {
      // Room to grow, so that a swelling crowd does not need a new buffer every tick.
      this.#room = count + (count >>> 3);
      this.#ids = new Uint32Array(new ArrayBuffer(this.#room * 4), 0, count);
    } else if (count !== this.#ids.length) this.#ids = new Uint32Array(this.#ids.buffer, 0, count);
    return this.#ids;
  }

  lend(turn: number): Uint32Array {
    this.#lentInTurn = turn;
    return this.#ids;
  }
}
