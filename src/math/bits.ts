const BITS = new DataView(new ArrayBuffer(8));

/** The upper 32 bits of a double: its sign, its exponent and the top of its mantissa. */
export function highWord(value: number): number {
  BITS.setFloat64(0, value);
  return BITS.getInt32(0);
}

/** The double with these upper 32 bits, and zeros below. */
export function fromHighWord(word: number): number {
  BITS.setInt32(0, word);
  BITS.setInt32(4, 0);
  return BITS.getFloat64(0);
}
