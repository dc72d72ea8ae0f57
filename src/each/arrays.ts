import type { References } from "../ecs/references.ts";
import type { List } from "../runtime/state/list.ts";
import type { World } from "../runtime/world.ts";
import type { Each } from "./each.ts";

export function arrayCapacityOf({ arrayCapacity = 1 << 20 }: Each): number {
  return arrayCapacity;
}

/** Writes the values of a list's field, with entities as ids, into `target` from `start`. */
export function copyList(
  world: World,
  list: List,
  field: string,
  target: Float64Array,
  start: number,
): void {
  const { columns, length } = world.list(list);
  const isEntity = list.fields[field].shape.kind === "entity";
  const column = columns[field] as References & ArrayLike<number>;
  for (let index = 0; index < length; index++) {
    target[start + index] = isEntity ? column.get(index) : column[index];
  }
}

/** Tells an array that `prepare` gave from a record. */
export function isArray(value: unknown): value is ArrayLike<number> & Iterable<number> {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}
