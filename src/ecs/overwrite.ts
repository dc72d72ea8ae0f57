import type { EcsState } from "./state.ts";
import { RESOURCE_ID } from "./store.ts";
import { freeDespawned } from "./sweep.ts";
import { censusOf, syncRegistry } from "./sync-registry.ts";

/**
 * Replaces a world's entities wholesale, as a rewind or a load does. `write` finds every component
 * without members and every resource at its defaults, and fills in bitsets and columns directly.
 */
export function overwriteState(state: EcsState, write: () => void): void {
  const { alive, serials, registry } = state;
  // A tick that failed half way may have left some behind.
  freeDespawned(state);
  const wereAlive = alive.copy();
  const registered = registry && censusOf(state);

  empty(state);
  write();

  // References count on the dead having no serial.
  wereAlive.forEachNotIn(alive, (id) => {
    serials[id] = 0;
  });
  state.ids.resetTo(alive);
  state.names.forget();
  state.changes.reset();
  // Last, since it calls bitecs's observers, which may look at any of the above.
  if (registered) syncRegistry(state, registry, registered);
}

function empty(state: EcsState): void {
  for (const store of state.stores) {
    if (store.definition.kind === "resource") store.reset(RESOURCE_ID);
    else store.members.clear();
  }
}
