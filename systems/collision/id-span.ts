import type { IdList } from "tickloom";

/** Copying a column's values for this many ids in a row takes about as long as picking out one. */
const COPIES_FOR_A_PICK = 4;

/** How many ids there are from a list's first to its last. */
export function spanOf(ids: IdList): number {
  return ids[ids.length - 1] + 1 - ids[0];
}

/** Whether copying the whole span of a list is quicker than picking out `count` of its ids. */
export function isDense(count: number, among: IdList): boolean {
  return spanOf(among) <= COPIES_FOR_A_PICK * count;
}
