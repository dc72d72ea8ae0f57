import { MOST_ENTITIES, MOST_POOLS } from "../ecs/ids.ts";
import type { Draft } from "./draft.ts";
import type { Place } from "./problems.ts";

/** Plain entities that a scene has room to spawn unless it sets `"capacity"`, at the least. */
const SPARE_ROOM = 8192;

/** Adds up the pools and the capacity that a scene's entries need. */
export class Room {
  readonly pools: { prefab: string | undefined; size: number }[] = [];
  /** By prefab, the index of the pool for its descendants. */
  readonly childPools = new Map<string, number>();
  readonly #rootPools = new Map<string, number>();
  #plain = 0;
  #total = 0;

  /** `place` is the entry's, here and below. */
  addPlain(count: number, place: Place): undefined {
    this.#plain += count;
    this.#count(count, place);
  }

  /** Entries of one prefab share its pool. Gives the pool's index. */
  addPool(prefab: string | undefined, size: number, place: Place): number {
    const index = this.#grow(this.#rootPools, prefab, size, place);
    this.pools[index].prefab = prefab;
    return index;
  }

  /** The same for the descendants of pooled entities, which have a pool beside their roots'. */
  addChildPool(prefab: string | undefined, size: number, place: Place): number {
    return this.#grow(this.childPools, prefab, size, place);
  }

  capacity({ settings, root }: Draft): number {
    const total = this.#total;
    const roomy = Math.min(MOST_ENTITIES, total + Math.max(SPARE_ROOM, Math.ceil(this.#plain / 4)));
    const { capacity = roomy } = settings;
    if (capacity < total && total <= MOST_ENTITIES) {
      root.at("capacity").report(`the scene's entities and pools need ${total}, not ${capacity}.`);
    }
    return capacity;
  }

  #grow(
    byPrefab: Map<string, number>,
    prefab: string | undefined,
    size: number,
    place: Place,
  ): number {
    const shared = prefab === undefined ? undefined : byPrefab.get(prefab);
    const index = shared ?? this.pools.push({ prefab: undefined, size: 0 }) - 1;
    if (prefab !== undefined) byPrefab.set(prefab, index);
    if (index >= MOST_POOLS) place.at("pool").report(`a scene has at most ${MOST_POOLS} pools.`);
    this.pools[index].size += size;
    this.#count(size, place);
    return index;
  }

  #count(more: number, place: Place): void {
    if (this.#total <= MOST_ENTITIES && this.#total + more > MOST_ENTITIES) {
      place.at("count").report(`this takes the scene past the limit of ${MOST_ENTITIES} entities.`);
    }
    this.#total += more;
  }
}
