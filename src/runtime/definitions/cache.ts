import type { World } from "../world.ts";

/**
 * Derived data or scratch space, one per world, made at first use and dropped on a rewind.
 * Results must not depend on whether it was kept or made afresh.
 */
export interface Cache<Value = unknown> {
  readonly name: string;
  create(world: World): Value;
}

export function defineCache<Value>(name: string, create: (world: World) => Value): Cache<Value> {
  return { name, create };
}
