/** The actions of one episode, in order. With its seed, they are all that a recording needs. */
export class ActionLog {
  seed = 0;
  #numbers = new Float32Array(0);
  #length = 0;

  get actions(): Float32Array {
    return this.#numbers.subarray(0, this.#length);
  }

  clear(seed: number): void {
    this.seed = seed;
    this.#length = 0;
  }

  push(from: Float32Array, start: number, count: number): void {
    if (this.#length + count > this.#numbers.length) {
      const larger = new Float32Array(2 * (this.#length + count));
      larger.set(this.#numbers);
      this.#numbers = larger;
    }
    for (let at = start; at < start + count; at++) this.#numbers[this.#length++] = from[at];
  }
}
