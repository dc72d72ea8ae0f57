/** What tells an item from the others, or undefined if it has no such thing. */
export type Trait<Item> = (item: Item) => string | undefined;

/**
 * For each item of a list, its index after the list was edited, or -1 if it is gone. Items are
 * paired if they are equal, else by the first of `traits` that they share, else if each is the only
 * one left on its side.
 */
export function pairUp<Item>(
  before: readonly Item[],
  after: readonly Item[],
  traits: readonly Trait<Item>[] = [],
): number[] {
  const pairs = before.map(() => -1);
  const [old, fresh] = [new Set(before.keys()), new Set(after.keys())];
  function pair(from: number, to: number): void {
    pairs[from] = to;
    old.delete(from);
    fresh.delete(to);
  }
  const whole: Trait<Item> = (item) => JSON.stringify(item);
  const isEqual = (from: number, to: number) =>
    old.has(from) && fresh.has(to) && whole(before[from]) === whole(after[to]);

  // The unchanged ends come first, so that a copy of an item does not take the original's place.
  for (let at = 0; isEqual(at, at); at++) pair(at, at);
  const growth = after.length - before.length;
  for (let at = before.length - 1; isEqual(at, at + growth); at--) pair(at, at + growth);

  for (const trait of [whole, ...traits]) {
    const waiting = new Map<string | undefined, number[]>();
    for (const to of [...fresh].reverse()) {
      const key = trait(after[to]);
      if (key !== undefined && !waiting.has(key)) waiting.set(key, []);
      waiting.get(key)?.push(to);
    }
    for (const from of old) {
      const to = waiting.get(trait(before[from]))?.pop();
      if (to !== undefined) pair(from, to);
    }
  }
  if (old.size === 1 && fresh.size === 1) pair([...old][0], [...fresh][0]);
  return pairs;
}
