import type { Column } from "./column.ts";
import { ID_LIMIT, targetOf } from "./references.ts";
import type { EcsState } from "./state.ts";
import type { Store } from "./store.ts";

/** Frees what a tick left behind: the ids of its dead, and strings that nothing holds any more. */
export function sweep(state: EcsState): void {
  state.turn++;
  if (state.despawned > 0) freeDespawned(state);
  if (state.strings.list.length >= state.strings.compactAt) compactStrings(state);
}

/** Despawns the holders of `despawnWith` references to this tick's dead, and theirs in turn. */
export function despawnDependents(state: EcsState): void {
  if (state.despawned === 0) return;
  const orphans: number[] = [];
  forEachDependent(state, (holder, reference) => {
    if (targetOf(state.serials, reference) === 0) orphans.push(holder);
  });
  if (orphans.length === 0) return;

  const dependents = new Map<number, number[]>();
  forEachDependent(state, (holder, reference) => {
    const target = reference % ID_LIMIT;
    const holders = dependents.get(target);
    if (holders) holders.push(holder);
    else dependents.set(target, [holder]);
  });
  const ascending = (a: number, b: number) => a - b;
  for (const id of orphans.sort(ascending)) {
    if (!state.alive.has(id)) continue;
    state.despawn(id);
    for (const holder of dependents.get(id)?.sort(ascending) ?? []) orphans.push(holder);
  }
}

function forEachDependent(state: EcsState, visit: (holder: number, reference: number) => void) {
  for (const store of state.stores) {
    if (store.definition.kind === "resource" || store.members.isEmpty()) continue;
    for (const column of store.columns) {
      const { shape } = column.field;
      if (shape.kind !== "entity" || !shape.despawnWith) continue;
      forEachElement(store, column, (index, id) => {
        if (column.data[index] !== 0 && state.alive.has(id)) visit(id, column.data[index]);
      });
    }
  }
}

export function freeDespawned(state: EcsState): void {
  const { wordsWithDead, stores } = state;
  for (let index = 0; index < stores.length; index++) {
    const { definition, members } = stores[index];
    if (members.endWord === 0 || definition.kind === "resource") continue;
    for (const word of wordsWithDead) members.deleteBits(word, state.deadIn(word));
  }
  for (const word of wordsWithDead) state.ids.free(word, state.deadIn(word));
  wordsWithDead.length = 0;
  state.despawned = 0;
}

function compactStrings(state: EcsState): void {
  state.strings.compact((renumber) => {
    for (const store of state.stores) {
      if (store.members.isEmpty()) continue;
      for (const column of store.columns) {
        if (column.field.shape.kind !== "text") continue;
        forEachElement(store, column, (index) => {
          column.data[index] = renumber(column.data[index]);
        });
      }
    }
  });
}

function forEachElement(
  store: Store,
  { width }: Column,
  visit: (index: number, id: number) => void,
) {
  for (const id of store.members.toIds()) {
    for (let index = id * width; index < (id + 1) * width; index++) visit(index, id);
  }
}
