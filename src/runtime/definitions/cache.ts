import type { World } from "../world.ts";

/**
 * Derived data or scratch space, one per world, made at first use and dropped on a rewind.
 * Results must not depend on whether it was kept or made afresh.
 */
export interface Cache<Value = unknown> {
  readonly name: string;
  /** Kept through a rewind: for scratch space, or data that follows `track` or `trackValues`. */
  readonly survivesRewind?: boolean;
  create(world: World): Value;
}

/** Data worked out from the world, such as a spatial grid. `world.cache` makes it at first use. */
export function defineCache<Value>(
  name: string,
  create: (world: World) => Value,
  { survivesRewind = false }: Pick<Cache, "survivesRewind"> = {},
): Cache<Value> {
  return { name, survivesRewind, create };
}
