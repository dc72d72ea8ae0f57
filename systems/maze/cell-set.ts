/** Cells as bits, so that even the largest map's fit among a compiled system's arrays. */
export function cellSet(count: number, includes: (cell: number) => boolean): Int32Array {
  const words = new Int32Array(Math.ceil(count / 32));
  for (let cell = 0; cell < count; cell++) words[cell >> 5] |= Number(includes(cell)) << cell;
  // With none at the end, asking of an empty set reads no memory.
  return words.subarray(0, words.findLastIndex(Boolean) + 1);
}

export function hasCell(words: ArrayLike<number>, cell: number): boolean {
  return cell >>> 5 < words.length && ((words[cell >>> 5] >> cell) & 1) === 1;
}
