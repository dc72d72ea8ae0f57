/** A 64-bit hash of a stream of 32-bit words. It guards against accidents, not against attackers. */
export class Hasher {
  /** Two lanes of 32 bits. */
  readonly #lanes = Int32Array.of(0x243f6a88, 0x13198a2e);

  word(word: number): this {
    const lanes = this.#lanes;
    const low = Math.imul(lanes[0] ^ word, 0x9e3779b1);
    const high = Math.imul(lanes[1] + word, 0x85ebca77);
    lanes[0] = (low << 13) | (low >>> 19);
    lanes[1] = ((high << 17) | (high >>> 15)) ^ low;
    return this;
  }

  text(text: string): this {
    for (let index = 0; index < text.length; index++) this.word(text.charCodeAt(index));
    return this.word(~text.length);
  }

  /** Sixteen hexadecimal digits. */
  digest(): string {
    const [low, high] = this.#lanes;
    return [avalanche(high + avalanche(low)), avalanche(low + avalanche(high))]
      .map((lane) => lane.toString(16).padStart(8, "0"))
      .join("");
  }
}

function avalanche(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}
