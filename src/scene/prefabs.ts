import type { Blueprint } from "../ecs/blueprint.ts";
import { quote, unknownName } from "../text/suggest.ts";
import type { Placed } from "./draft.ts";
import { PREFAB_KEYS } from "./format.ts";
import { DEEPEST_NESTING } from "./limits.ts";
import type { MergePairs, WrittenPairs } from "./pairs.ts";
import type { Place } from "./problems.ts";
import { overlay, type ValueChecker } from "./values.ts";

export interface CompiledPrefab {
  readonly components: Blueprint;
  readonly pairs: WrittenPairs;
  /** The prefab that it extends. */
  readonly base: string | undefined;
  /** Its own `"children"`, unchecked. */
  readonly children: unknown;
  readonly place: Place;
}

/** What one prefab says itself. */
type Own = Omit<CompiledPrefab, "pairs"> & { readonly relations: unknown };

/** Each prefab's components, with those of the prefabs that it extends merged in. */
export function compilePrefabs(
  written: ReadonlyMap<string, Placed>,
  checker: ValueChecker,
  mergePairs: MergePairs,
): Map<string, CompiledPrefab> {
  const prefabs = new Map<string | undefined, CompiledPrefab>();
  /** How many levels of `extends` lie under each compiled prefab. */
  const depths = new Map<string | undefined, number>();

  /** A prefab, its base, and so on, as far as the first that has been compiled. */
  function lineFrom(heir: string): Map<string, Own> {
    const line = new Map<string, Own>();
    for (let name: string | undefined = heir; name !== undefined && !prefabs.has(name); ) {
      const { value, place } = written.get(name) as Placed;
      const keys = place.parseEach(PREFAB_KEYS, value);
      const components = checker.components(keys.components, place.at("components"));
      const { extends: base, relations, children } = keys;
      const own = { components, base, relations, children, place };
      line.set(name, own);
      name = baseOf(own, line);
    }
    return line;
  }

  function baseOf(own: Own, line: ReadonlyMap<string, Own>): string | undefined {
    const { base } = own;
    if (base === undefined) return undefined;
    const place = own.place.at("extends");
    if (!written.has(base)) return place.report(unknownName("prefab", base, written.keys()));
    if (!line.has(base)) return base;
    const names = [...line.keys()];
    const cycle = names.slice(names.indexOf(base));
    // A longer one is reported for its depth, and not spelt out.
    if (cycle.length > DEEPEST_NESTING + 1) return undefined;
    return place.report(`prefabs extend each other: ${[...cycle, base].map(quote).join(" → ")}.`);
  }

  for (const heir of written.keys()) {
    for (const [name, own] of [...lineFrom(heir)].reverse()) {
      const { components, base, relations, children, place } = own;
      const depth = (depths.get(base) ?? -1) + 1;
      if (depth === DEEPEST_NESTING + 1) {
        place
          .at("extends")
          .report(`prefabs extend each other more than ${DEEPEST_NESTING} levels deep.`);
      }
      depths.set(name, depth);
      prefabs.set(name, {
        components: overlay(prefabs.get(base)?.components, components),
        pairs: mergePairs(prefabs.get(base)?.pairs, relations, place),
        // A base that has been reported is not followed again.
        base: prefabs.has(base) && depth <= DEEPEST_NESTING ? base : undefined,
        children,
        place,
      });
    }
  }
  return prefabs as Map<string, CompiledPrefab>;
}
