import type { Blueprint } from "../ecs/blueprint.ts";
import type { PoolPlan } from "../ecs/ids.ts";
import type { Batch } from "../ecs/populate.ts";
import { quote, unknownName } from "../text/suggest.ts";
import type { Children } from "./children.ts";
import type { Draft } from "./draft.ts";
import type { EntryList } from "./entry-list.ts";
import type { PlacedFamily } from "./families.ts";
import { ENTITY_KEYS } from "./format.ts";
import { addPairs, type MergePairs, pairMerger, type WrittenPairs } from "./pairs.ts";
import { hasChildren } from "./parent-link.ts";
import { type CompiledPrefab, compilePrefabs } from "./prefabs.ts";
import { isObject, type Parsed, type Place } from "./problems.ts";
import { Room } from "./room.ts";
import { DISABLED, overlay, type ValueChecker } from "./values.ts";

export interface PlacedBatch extends Batch {
  readonly family: PlacedFamily | undefined;
  readonly pairs: WrittenPairs;
}

interface CompiledEntities {
  readonly prefabs: ReadonlyMap<string, Blueprint>;
  readonly entities: readonly PlacedBatch[];
  readonly pools: readonly PoolPlan[];
  readonly capacity: number;
}

/** The names that references may use. A name given twice is reported here. */
export function entityNames(entries: EntryList): Set<string> {
  const names = new Set<string>();
  entries.values.forEach((value, index) => {
    if (!isObject(value) || typeof value.name !== "string") return;
    if (names.has(value.name)) {
      const place = entries.placeOf(index).at("name");
      place.report(`duplicate name ${quote(value.name)}. Each entity needs its own.`);
    }
    names.add(value.name);
  });
  return names;
}

/** Checks a scene's prefabs and entities, and works out the pools and the capacity that they need. */
export async function compileEntities(
  draft: Draft,
  checker: ValueChecker,
): Promise<CompiledEntities> {
  const mergePairs = pairMerger(draft.catalogue, checker);
  const compiled = compilePrefabs(draft.prefabs, checker, mergePairs);
  const children = await childrenIfAny(draft, compiled, checker, mergePairs);
  checker.acceptsPaths = children !== undefined;
  const room = new Room();

  function compileEntry(keys: Parsed<typeof ENTITY_KEYS>, place: Place): PlacedBatch {
    const { name, prefab, count = 1, pool = false } = keys;
    const base = prefab === undefined ? undefined : compiled.get(prefab);
    if (prefab !== undefined && !base) {
      place.at("prefab").report(unknownName("prefab", prefab, compiled.keys()));
    }
    checkCounts(keys, place);
    const own = checker.components(keys.components, place.at("components"), count);
    const components = overlay(base?.components, own);
    const pairs = mergePairs(base?.pairs, keys.relations, place, count);
    const tree = children?.treeOf(prefab, place, keys.children);

    const roots = typeof pool === "number" ? pool : count;
    // A later spawn into the pool brings the prefab's children, whichever the entry leaves out.
    const later = pool === false ? undefined : children?.treeOf(prefab, place);
    const descendants = roots * Math.max(tree?.size ?? 0, later?.size ?? 0);
    const rootPool =
      pool === false
        ? room.addPlain(roots + descendants, place)
        : room.addPool(prefab, roots, place);
    const childPool =
      pool === false || descendants === 0
        ? undefined
        : room.addChildPool(prefab, descendants, place);
    return {
      name,
      count,
      components: keys.enabled === false ? overlay(components, DISABLED) : components,
      pool: rootPool,
      pairs,
      family: tree && children?.familyOf({ components, pairs }, tree, place, childPool),
    };
  }

  /** Entries that say no more than their prefab share a batch, which keeps a dense file cheap. */
  const bare = new Map<string | undefined, PlacedBatch>();
  const entities = Array.from(draft.entities.values, (value, index) => {
    const place = draft.entities.placeOf(index);
    const keys = place.parseEach(ENTITY_KEYS, value);
    const batch = compileEntry(keys, place);
    if (Object.keys(keys).some((key) => key !== "prefab")) return batch;
    if (!bare.has(keys.prefab)) bare.set(keys.prefab, batch);
    return bare.get(keys.prefab) as PlacedBatch;
  });

  const prefabs = new Map<string, Blueprint>();
  for (const [name, prefab] of compiled) {
    const { place } = prefab;
    const pool = room.childPools.get(name);
    const family = children?.familyOf(prefab, children.treeOf(name, place), place, pool);
    prefabs.set(name, blueprintOf(prefab, family));
  }
  return { prefabs, entities, pools: room.pools, capacity: room.capacity(draft) };
}

function blueprintOf({ components, pairs }: CompiledPrefab, family?: PlacedFamily): Blueprint {
  // A family adds the pairs of all its members.
  if (family) return Object.assign(new Map(components), { family });
  if (!pairs) return components;
  const onSpawned: Blueprint["onSpawned"] = (world, id) =>
    addPairs(pairs, world, { ids: [id], member: 0 });
  return Object.assign(new Map(components), { onSpawned });
}

async function childrenIfAny(
  draft: Draft,
  prefabs: ReadonlyMap<string, CompiledPrefab>,
  checker: ValueChecker,
  mergePairs: MergePairs,
): Promise<Children | undefined> {
  const areWritten =
    [...prefabs.values()].some(hasChildren) || draft.entities.values.some(hasChildren);
  if (!areWritten && !checker.hasSeenPath) return undefined;
  const { Children } = await import("./children.ts");
  return new Children(draft.catalogue, prefabs, checker, mergePairs);
}

function checkCounts({ name, count = 1, pool }: Parsed<typeof ENTITY_KEYS>, place: Place): void {
  if (name !== undefined && count !== 1) {
    place.at("name").report(`a name belongs to one entity, but "count" is ${count}.`);
  }
  if (typeof pool === "number" && pool < count) {
    place.at("pool").report(`a pool of ${pool} cannot hold a "count" of ${count}.`);
  }
  if (pool === true && count === 0)
    place.at("pool").report("an empty pool needs a size, not true.");
}
