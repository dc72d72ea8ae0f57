import type { Blueprint } from "../ecs/blueprint.ts";
import { Disabled } from "../ecs/core-components.ts";
import { MOST_ENTITIES, MOST_POOLS, type PoolPlan } from "../ecs/ids.ts";
import type { Batch } from "../ecs/populate.ts";
import { quote, unknownName } from "../text/suggest.ts";
import type { Draft, Placed } from "./draft.ts";
import { ENTITY_KEYS } from "./format.ts";
import { isObject, type Place } from "./problems.ts";
import { overlay, type ValueChecker } from "./values.ts";

/** Plain entities that a scene has room to spawn unless it sets `"capacity"`, at the least. */
const SPARE_ROOM = 8192;
const DISABLED: Blueprint = new Map([[Disabled, {}]]);

export interface PlacedBatch extends Batch, Pick<Placed, "place" | "placeOfMember"> {}

/** The names that references may use. A name given twice is reported here. */
export function entityNames(entities: readonly Placed[]): Set<string> {
  const names = new Set<string>();
  for (const { value, place } of entities) {
    if (!isObject(value) || typeof value.name !== "string") continue;
    if (names.has(value.name)) {
      place.at("name").report(`duplicate name ${quote(value.name)}. Each entity needs its own.`);
    }
    names.add(value.name);
  }
  return names;
}

/** Checks a scene's entities, and works out the pools and the capacity that they need. */
export function compileEntities(
  draft: Draft,
  prefabs: ReadonlyMap<string, Blueprint>,
  checker: ValueChecker,
): { entities: PlacedBatch[]; pools: PoolPlan[]; capacity: number } {
  const pools: { prefab: string | undefined; size: number }[] = [];
  let plain = 0;
  let total = 0;

  /** Entries of one prefab share its pool. */
  function poolFor(prefab: string | undefined, size: number, place: Place): number {
    let index = prefab === undefined ? -1 : pools.findIndex((pool) => pool.prefab === prefab);
    if (index === -1) index = pools.push({ prefab, size: 0 }) - 1;
    if (index >= MOST_POOLS) place.report(`a scene has at most ${MOST_POOLS} pools.`);
    pools[index].size += size;
    return index;
  }

  const entities = draft.entities.map(({ value, place, placeOfMember }): PlacedBatch => {
    const keys = place.parseEach(ENTITY_KEYS, value);
    const { name, prefab, count = 1, pool = false } = keys;
    if (prefab !== undefined && !prefabs.has(prefab)) {
      place.at("prefab").report(unknownName("prefab", prefab, prefabs.keys()));
    }
    if (name !== undefined && count !== 1) {
      place.at("name").report(`a name belongs to one entity, but "count" is ${count}.`);
    }
    const room = typeof pool === "number" ? pool : count;
    if (room < count)
      place.at("pool").report(`a pool of ${room} cannot hold a "count" of ${count}.`);
    if (pool === true && count === 0)
      place.at("pool").report("an empty pool needs a size, not true.");
    if (total <= MOST_ENTITIES && total + room > MOST_ENTITIES) {
      place.at("count").report(`this takes the scene past the limit of ${MOST_ENTITIES} entities.`);
    }
    total += room;
    if (pool === false) plain += count;

    const own = checker.components(keys.components, place.at("components"), count);
    const components = overlay(prefab === undefined ? undefined : prefabs.get(prefab), own);
    return {
      name,
      count,
      components: keys.enabled === false ? overlay(components, DISABLED) : components,
      pool: pool === false ? undefined : poolFor(prefab, room, place.at("pool")),
      place,
      placeOfMember,
    };
  });

  const roomy = Math.min(MOST_ENTITIES, total + Math.max(SPARE_ROOM, Math.ceil(plain / 4)));
  const { capacity = roomy } = draft.settings;
  if (capacity < total && total <= MOST_ENTITIES) {
    draft.root
      .at("capacity")
      .report(`the scene's entities and pools need ${total}, not ${capacity}.`);
  }
  return { entities, pools, capacity };
}
