import { defineResource, type NoFields, type Resource } from "../ecs/definitions.ts";
import type { Fields } from "../ecs/fields.ts";
import type { Random } from "../math/random.ts";
import { defineStatePart, type StatePart } from "../runtime/state/state-part.ts";
import type { World } from "../runtime/world.ts";
import { warnOfMisspelling } from "../text/suggest.ts";
import { demandPairFields } from "./pair-fields.ts";
import { Pairs } from "./pairs.ts";
import { populatePairs } from "./populate-pairs.ts";
import { readPairs, restorePairs, savePairs, withoutDefaults } from "./saved-pairs.ts";
import { WrittenTargets } from "./written-targets.ts";

/** The second argument of `defineRelation`. */
export interface RelationOptions<F extends Fields = Fields> {
  /** What each pair holds. Each is a single value: no array, list or entity. */
  readonly fields?: F;
  /** A source has one target at most, so a new target replaces the old. */
  readonly exclusive?: boolean;
  /** When a target is despawned, its sources are destroyed at the end of that tick. */
  readonly despawnWith?: boolean;
}

/** A kind of link from one entity, the source, to another, the target. `world.pairs` gives them. */
export interface Relation<F extends Fields = Fields, Name extends string = string> {
  readonly kind: "relation";
  readonly name: Name;
  readonly fields: F;
  readonly exclusive: boolean;
  readonly despawnWith: boolean;
  // The engine reaches this folder only through these, so a game with no relation never loads it.
  /** @internal */
  readonly part: StatePart<Pairs>;
  /** @internal The fields of one pair, in the form that a scene's values are checked against. */
  readonly layout: Resource;
  /** @internal What a scene's own targets are merged into, if it inherits none. */
  readonly noTargets: WrittenTargets;
  /** @internal Adds the pairs of a scene whose entities have just been loaded. */
  populate(world: World, random: Random): void;
}

/** For a plugin's `relations`: links between entities, such as who likes whom, and how much. */
export function defineRelation<const Name extends string, F extends Fields = NoFields>(
  name: Name,
  options: RelationOptions<F> = {},
): Relation<F, Name> {
  warnOfMisspelling(`The relation "${name}"`, options, ["fields", "exclusive", "despawnWith"]);
  const { fields = {} as F, exclusive = false, despawnWith = false } = options;
  const layout = defineResource(name, fields);
  demandPairFields(name, fields);
  const relation: Relation<F, Name> = {
    kind: "relation",
    name,
    fields,
    exclusive,
    despawnWith,
    layout,
    part: defineStatePart({
      name,
      fields,
      create: (world) => new Pairs<Fields>(relation, world),
      save: savePairs,
      restore: restorePairs,
      hash: (pairs) => withoutDefaults(savePairs(pairs), pairs.fields.defaults),
      read: (stored, file) => readPairs(relation, stored, file),
    }),
    get noTargets() {
      return new WrittenTargets(relation);
    },
    populate: (world, random) => populatePairs(relation, world, random),
  };
  return relation;
}
