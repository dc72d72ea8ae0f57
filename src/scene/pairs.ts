import type { EcsWorld } from "../ecs/world.ts";
import type { Relation } from "../relations/relation.ts";
import type { Newcomer, WrittenTargets } from "../relations/written-targets.ts";
import type { Catalogue } from "../runtime/definitions/catalogue.ts";
import type { World } from "../runtime/world.ts";
import { unknownName } from "../text/suggest.ts";
import type { Place } from "./problems.ts";
import type { ValueChecker } from "./values.ts";

/** The `"relations"` of a prefab, an entry or a child, with those that it inherits merged in. */
export type WrittenPairs = ReadonlyMap<Relation, WrittenTargets> | undefined;

/** Checks the `"relations"` of the holder at `place`. `count` is set for an entry. */
export type MergePairs = (
  inherited: WrittenPairs,
  written: unknown,
  place: Place,
  count?: number,
) => WrittenPairs;

export function pairMerger({ relations }: Catalogue, checker: ValueChecker): MergePairs {
  return (inherited, written, place, count) => {
    if (written === undefined) return inherited;
    const merged = new Map(inherited);
    for (const [name, value] of place.at("relations").entries(written)) {
      const at = place.at("relations", name);
      const relation = relations.get(name);
      if (relation) {
        const targets = merged.get(relation) ?? relation.noTargets;
        merged.set(relation, targets.merge(value, at, checker, count));
      } else at.reportKey(unknownName("relation", name, relations.keys()));
    }
    return merged;
  };
}

/** Gives an entity that has just been spawned its pairs. */
export function addPairs(pairs: WrittenPairs, world: EcsWorld, newcomer: Newcomer): void {
  for (const targets of pairs?.values() ?? [])
    targets.addTo(world as World, world.random, newcomer);
}
