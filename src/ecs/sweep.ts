import { isList } from "./column.ts";
import { elementOf } from "./fields.ts";
import type { EcsState } from "./state.ts";

/** Frees what a tick left behind: the ids and lists of its dead, and strings that nothing holds. */
export function sweep(state: EcsState): void {
  state.turn++;
  if (state.despawned > 0) freeDespawned(state);
  const { lists } = state.memory;
  for (let index = 0; index < lists.length; index++) lists[index].sweep();
  if (state.strings.list.length >= state.strings.compactAt) compactStrings(state);
}

export function freeDespawned(state: EcsState): void {
  const { dead, wordsWithDead, stores } = state;
  for (let index = 0; index < stores.length; index++) {
    const { definition, members } = stores[index];
    if (members.endWord === 0 || definition.kind === "resource") continue;
    for (const word of wordsWithDead) members.deleteBits(word, dead[word]);
  }
  for (const word of wordsWithDead) {
    state.ids.free(word, dead[word]);
    dead[word] = 0;
  }
  wordsWithDead.length = 0;
  state.despawned = 0;
}

function compactStrings(state: EcsState): void {
  state.strings.compact((renumber) => {
    for (const store of state.stores) {
      if (store.members.isEmpty()) continue;
      for (const column of store.columns) {
        const { field, data, width } = column;
        if (elementOf(field).shape.kind !== "text") continue;
        for (const id of store.members.toIds()) {
          if (isList(column)) column.setCodes(id, column.codesOf(id).map(renumber));
          else for (let at = id * width; at < (id + 1) * width; at++) data[at] = renumber(data[at]);
        }
      }
    }
  });
}
