import { Bitset } from "../../ecs/bitset.ts";
import type { Catalogue } from "../../runtime/definitions/catalogue.ts";
import { fieldIn } from "../files/read-core-parts.ts";
import type { SavedColumn, SavedState, SavedStore } from "../files/saved-state.ts";

/** Takes entities out of every component of a save. References to them then read as none. */
export function despawnFrom(
  saved: SavedState,
  gone: ReadonlySet<number>,
  catalogue: Catalogue,
): void {
  saved.stores = saved.stores.flatMap((store) => {
    const isTouched = store.kind === "component" && store.ids.some((id) => gone.has(id));
    return isTouched ? (storeWithout(store, gone) ?? []) : store;
  });
  // A list saves an entity as a bare id, which has no serial to show that it is stale.
  for (const [name, columns] of Object.entries(saved.globals.lists ?? {})) {
    for (const [key, ids] of Object.entries(columns)) {
      const today = catalogue.lists.get(name)?.fields[key]?.shape;
      if ((fieldIn(saved.listFields, name, key) ?? today)?.kind !== "entity") continue;
      for (const [item, id] of ids.entries()) if (gone.has(Number(id))) ids[item] = 0;
    }
  }
}

function storeWithout(store: SavedStore, gone: ReadonlySet<number>): SavedStore | undefined {
  const ids = store.ids.filter((id) => !gone.has(id));
  if (ids.length === 0) return undefined;
  // Today's scene may have no room as high up as those that have gone.
  const endWord = (ids[ids.length - 1] >>> 5) + 1;
  const members = new Bitset(endWord * 32);
  for (const id of ids) members.add(id);
  const isKept = (row: number) => !gone.has(store.ids[row]);
  const columns = store.columns.map((column) => keepRows(column, store.ids.length, isKept));
  return { ...store, endWord, words: members.words.slice(store.firstWord, endWord), ids, columns };
}

function keepRows(
  { field, lengths, elements }: SavedColumn,
  rows: number,
  isKept: (row: number) => boolean,
): SavedColumn {
  const keeps: boolean[] = [];
  for (let row = 0; row < rows; row++) {
    for (let left = lengths?.[row] ?? field.width; left > 0; left--) keeps.push(isKept(row));
  }
  return {
    field,
    lengths: lengths?.filter((_, row) => isKept(row)),
    elements: elements.filter((_: unknown, at: number) => keeps[at]),
  };
}
