// A load hands out serials in the order of a scene's entries, and spawns go on from there.
import type { EntityData, Scene } from "tickloom";
import { pairUp, type Trait } from "./pair-up.ts";

const TRAITS: readonly Trait<EntityData>[] = [
  ({ name }) => name,
  ({ prefab, components = {} }) => `${prefab} ${Object.keys(components).sort()}`,
  ({ prefab }) => prefab,
];

/** The serial that an entity has in another version of its scene, or 0 if it has none there. */
export function serialIn(to: Scene, from: Scene, serial: number): number {
  const [before, after] = [from.data.entities, to.data.entities];
  let member = serial - 1;
  for (const [index, entry] of before.entries()) {
    if (member >= countOf(entry)) {
      member -= countOf(entry);
      continue;
    }
    const paired = pairUp(before, after, TRAITS)[index];
    const twin = paired < 0 ? -1 : memberIn(after[paired], entry, member);
    return twin < 0 ? 0 : total(after.slice(0, paired)) + twin + 1;
  }
  return total(after) + member + 1;
}

/** Members that have values of their own, such as a grid's cells, are known by those. */
function memberIn(to: EntityData, from: EntityData, member: number): number {
  const [before, after] = [from, to].map(listsOf);
  if (before.length === 0 || before.length !== after.length) {
    return member < countOf(to) ? member : -1;
  }
  const members = (lists: unknown[][]) => lists[0].map((_, at) => lists.map((list) => list[at]));
  return pairUp(members(before), members(after))[member];
}

/** The fields that are written as `{ "each": [...] }`. */
function listsOf({ components = {} }: EntityData): unknown[][] {
  return Object.values(components)
    .flatMap((fields) => Object.values(fields ?? {}))
    .map((value) => (value as { each?: unknown } | null)?.each)
    .filter(Array.isArray);
}

function countOf({ count = 1 }: EntityData): number {
  return count;
}

function total(entries: readonly EntityData[]): number {
  return entries.reduce((sum, entry) => sum + countOf(entry), 0);
}
