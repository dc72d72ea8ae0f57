import { Bitset, NO_IDS } from "./bitset.ts";
import type { Registry } from "./registry.ts";
import type { EcsState } from "./state.ts";
import type { Store } from "./store.ts";

/** What bitecs is told of a world: its living entities outside pools, and their components. */
export interface Census {
  readonly entities: Bitset;
  /** Of `entities`, in ascending order of id. */
  readonly serials: Uint32Array;
  readonly holders: ReadonlyMap<Store, Bitset>;
}

const EMPTY: Census = { entities: NO_IDS, serials: new Uint32Array(0), holders: new Map() };

export function censusOf(state: EcsState): Census {
  const { alive, ids, stores } = state;
  const unpooled = new Bitset(ids.size);
  for (const { start, end } of ids.plain.ranges) unpooled.addRange(start, end);
  const entities = alive.copy(unpooled);
  const components = stores.filter(
    ({ definition, members }) => definition.kind === "component" && members !== alive,
  );
  return {
    entities,
    serials: entities.toIds().map((id) => state.serials[id]),
    holders: new Map(components.map((store) => [store, store.members.copy(entities)])),
  };
}

/**
 * Brings a registry that holds `before`, which this uses up, into step with the world. bitecs is
 * told only of the differences, so that its observers follow a rewind like any other change.
 */
export function syncRegistry(state: EcsState, registry: Registry, before: Census = EMPTY): void {
  const now = censusOf(state);

  // An id with another serial is dead or has another owner, which must be seen to leave and arrive.
  before.entities.toIds().forEach((id, index) => {
    if (state.serials[id] === before.serials[index]) return;
    registry.remove(id);
    before.entities.delete(id);
    for (const holders of before.holders.values()) if (holders.has(id)) holders.delete(id);
  });
  now.entities.forEachNotIn(before.entities, (id) => registry.add(id));

  for (const [store, holders] of now.holders) {
    const earlierHolders = before.holders.get(store) ?? NO_IDS;
    earlierHolders.forEachNotIn(holders, (id) => registry.detach(id, store.definition));
    holders.forEachNotIn(earlierHolders, (id) => registry.attach(id, store.definition));
  }
}
