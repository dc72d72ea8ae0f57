import type { Random } from "../math/random.ts";
import { type Blueprint, type FillContext, fillersOf, type WrittenValues } from "./blueprint.ts";
import { Name } from "./core-components.ts";
import type { Resource } from "./definitions.ts";
import type { EcsState } from "./state.ts";
import { RESOURCE_ID } from "./store.ts";

/** One entry of a scene's entities. */
export interface Batch {
  readonly name: string | undefined;
  readonly components: Blueprint;
  readonly count: number;
  /** The index of its pool in the world's layout. */
  readonly pool: number | undefined;
}

export interface Population {
  readonly entities: readonly Batch[];
  readonly resources: ReadonlyMap<Resource, WrittenValues>;
}

/** Fills an empty world a column at a time, which is what makes a million entities load quickly. */
export function populate(state: EcsState, population: Population, random: Random): void {
  // Everything comes to life before anything is written, so that a reference can point ahead.
  const named = new Map<string, number>();
  const rangesOf = population.entities.map(({ name, count, pool }) => {
    const ranges = (pool === undefined ? state.ids.plain : state.ids.pools[pool]).nextFresh(count);
    for (const { start, end } of ranges) state.markRangeAlive(start, end);
    if (name !== undefined && count === 1) named.set(name, ranges[0].start);
    return ranges;
  });
  const context: FillContext = { random, idOf: (name) => named.get(name) ?? 0 };

  for (const [resource, values] of population.resources) {
    for (const fill of fillersOf(state.store(resource), values)) {
      fill(RESOURCE_ID, RESOURCE_ID + 1, context);
    }
  }
  population.entities.forEach(({ name, components }, index) => {
    const parts = [...components];
    if (name !== undefined) parts.push([Name, { value: name }]);
    for (const [component, values] of parts) {
      const store = state.store(component);
      for (const fill of fillersOf(store, values)) {
        for (const { start, end } of rangesOf[index]) fill(start, end, context);
      }
      for (const { start, end } of rangesOf[index]) state.attachRange(start, end, store);
    }
  });
}
