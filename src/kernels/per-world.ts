import type { World } from "../runtime/world.ts";

/** Makes a value once for each world. A `world.cache` would be dropped by a restore, and leak its memory. */
export function perWorld<Value extends object>(
  create: (world: World) => Value,
): (world: World) => Value {
  const values = new WeakMap<World, Value>();
  return (world) => {
    let value = values.get(world);
    if (!value) {
      value = create(world);
      values.set(world, value);
    }
    return value;
  };
}
