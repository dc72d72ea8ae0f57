import type { WrittenValues } from "../ecs/blueprint.ts";
import type { Relatives } from "../ecs/family.ts";
import type { Random } from "../math/random.ts";
import type { World } from "../runtime/world.ts";
import { isObject, type Place } from "../scene/problems.ts";
import { isRelativePath, type ValueChecker } from "../scene/values.ts";
import { quote, unknownName } from "../text/suggest.ts";
import type { Relation } from "./relation.ts";

interface WrittenTarget {
  readonly values: WrittenValues;
  readonly place: Place;
}

/** An entity that has just been made, with those that were made together with it. */
export interface Newcomer {
  /** By member of its family. */
  readonly ids: readonly number[];
  readonly member: number;
  readonly relatives?: Relatives;
  /** Which of its entry's `count` it is. */
  readonly nth?: number;
}

/** The targets that a prefab, an entry or a child has in one relation, by name or by path. */
export class WrittenTargets {
  constructor(
    private readonly relation: Relation,
    readonly byName: ReadonlyMap<string, WrittenTarget> = new Map(),
  ) {}

  /** These, as changed by what a scene writes at `place`. `count` is set for an entry. */
  merge(written: unknown, place: Place, checker: ValueChecker, count?: number): WrittenTargets {
    const { relation } = this;
    if (written === null) return relation.noTargets;
    const merged = new Map(this.byName);
    const own = new Set<string>();
    for (const [name, fields, at] of targetsIn(written, place)) {
      const report = (problem: string) =>
        isObject(written) ? at.reportKey(problem) : at.report(problem);
      if (fields === null) {
        if (!merged.delete(name)) report(unknownName("inherited target", name, merged.keys()));
        continue;
      }
      const problem = targetProblem(name, checker, count !== undefined);
      const values = checker.fields(relation.layout, fields, at, count);
      if (problem) report(problem);
      else if (relation.exclusive && own.size > 0 && !own.has(name)) {
        report(`${relation.name} is exclusive, so it takes one target.`);
      } else {
        own.add(name);
        merged.set(name, { values: { ...merged.get(name)?.values, ...values }, place: at });
      }
    }
    const replaces = relation.exclusive && own.size > 0;
    if (replaces) for (const name of merged.keys()) if (!own.has(name)) merged.delete(name);
    return new WrittenTargets(relation, merged);
  }

  /** A target that is not in the world, such as one that has died, makes no pair. */
  addTo(world: World, random: Random, { ids, member, relatives, nth = 0 }: Newcomer): void {
    const pairs = world.pairs(this.relation);
    // An observer of bitecs may have despawned any of them already.
    if (!world.alive(ids[member])) return;
    for (const [name, { values }] of this.byName) {
      const relative = relatives?.get(name);
      const target = relative === undefined ? world.named(name) : ids[relative];
      if (!world.alive(target)) continue;
      pairs.put(ids[member], target, pairs.fields.drawn(values, random, nth));
    }
  }
}

/** From any of the forms `"ann"`, `["ann", "bob"]` and `{ "ann": { ...fields } }`. */
function targetsIn(written: unknown, place: Place): [name: string, fields: unknown, at: Place][] {
  if (typeof written === "string") return [[written, undefined, place]];
  if (isObject(written)) {
    return place.entries(written).map(([name, fields]) => [name, fields, place.at(name)]);
  }
  if (!Array.isArray(written)) {
    const forms = "an entity's name, a list of names, or an object of fields by name";
    return place.report(`expected ${forms}, not ${quote(written)}.`) ?? [];
  }
  return written.flatMap((name, index) => {
    if (typeof name === "string") return [[name, undefined, place.at(index)]];
    return place.at(index).report(`expected an entity's name, not ${quote(name)}.`) ?? [];
  });
}

function targetProblem(name: string, checker: ValueChecker, isEntry: boolean): string | undefined {
  if (checker.entityNames.has(name)) return undefined;
  if (!checker.acceptsPaths || !isRelativePath(name)) {
    return unknownName("entity", name, checker.entityNames);
  }
  if (isEntry && name.startsWith("..")) {
    return `${quote(name)} leads nowhere: an entry has no parent. Use an entity's name.`;
  }
  // A path is followed once the whole family is known.
  checker.hasSeenPath = true;
  return undefined;
}
