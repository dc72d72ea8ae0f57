import type { Random } from "../math/random.ts";
import type { IdRange } from "./bitset.ts";
import { type Blueprint, type FillContext, fillersOf, type WrittenValues } from "./blueprint.ts";
import { Name } from "./core-components.ts";
import type { Component, Resource } from "./definitions.ts";
import type { Family } from "./family.ts";
import type { Region } from "./ids.ts";
import type { EcsState } from "./state.ts";
import { RESOURCE_ID } from "./store.ts";

/** One entry of a scene's entities. */
export interface Batch {
  readonly name: string | undefined;
  readonly components: Blueprint;
  readonly count: number;
  /** The index of its pool in the world's layout. */
  readonly pool: number | undefined;
  /** What each of its entities brings, if they have children. */
  readonly family: Family | undefined;
}

export interface Population {
  readonly entities: readonly Batch[];
  readonly resources: ReadonlyMap<Resource, WrittenValues>;
}

/** Fills an empty world a column at a time, which is what makes a million entities load quickly. */
export function populate(state: EcsState, population: Population, random: Random): void {
  // Every entry comes to life before anything is written, so that a reference can point ahead.
  const named = new Map<string, number>();
  const firstIds = new Uint32Array(population.entities.length);
  population.entities.forEach(({ name, count, pool }, index) => {
    firstIds[index] = takeIds(state, pool, count)[0]?.start ?? 0;
    if (name !== undefined && count === 1) named.set(name, firstIds[index]);
  });
  const context: FillContext = { random, idOf: (name) => named.get(name) ?? 0 };

  for (const [resource, values] of population.resources) {
    for (const fill of fillersOf(state.store(resource), values)) {
      fill(RESOURCE_ID, RESOURCE_ID + 1, context);
    }
  }
  population.entities.forEach(({ name, components, count, pool, family }, index) => {
    const ranges = rangesFrom(regionOf(state, pool), firstIds[index], count);
    const parts = [...components];
    if (name !== undefined) parts.push([Name, { value: name }]);
    if (family) family.populate(state, parts, ranges, context);
    else fillBatch(state, parts, ranges, context);
  });
}

export type Parts = Iterable<[Component, WrittenValues]>;

function fillBatch(state: EcsState, parts: Parts, ranges: IdRange[], context: FillContext): void {
  for (const [component, values] of parts) {
    const store = state.store(component);
    for (const fill of fillersOf(store, values)) {
      for (const { start, end } of ranges) fill(start, end, context);
    }
    for (const { start, end } of ranges) state.attachRange(start, end, store);
  }
}

function regionOf({ ids }: EcsState, pool: number | undefined): Region {
  return pool === undefined ? ids.plain : ids.pools[pool];
}

export function takeIds(state: EcsState, pool: number | undefined, count: number): IdRange[] {
  const ranges = regionOf(state, pool).nextFresh(count);
  for (const { start, end } of ranges) state.markRangeAlive(start, end);
  return ranges;
}

/** `count` ids of a region, from `first` on. The pools may lie in the middle of them. */
function rangesFrom(region: Region, first: number, count: number): IdRange[] {
  let left = count;
  return region.ranges.flatMap((range) => {
    const start = Math.max(range.start, first);
    const end = Math.min(range.end, start + left);
    if (start >= end) return [];
    left -= end - start;
    return { start, end };
  });
}
