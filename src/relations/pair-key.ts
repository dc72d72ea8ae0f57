import { ID_LIMIT } from "../ecs/references.ts";

/** One number for a pair. Keys sort by source, and then by target. */
export function keyOf(source: number, target: number): number {
  return source * ID_LIMIT + target;
}

export function sourceIn(key: number): number {
  return Math.floor(key / ID_LIMIT);
}

export function targetIn(key: number): number {
  return key % ID_LIMIT;
}
