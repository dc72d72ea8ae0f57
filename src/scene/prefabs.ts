import type { Blueprint } from "../ecs/blueprint.ts";
import { quote, unknownName } from "../text/suggest.ts";
import type { Placed } from "./draft.ts";
import { PREFAB_KEYS } from "./format.ts";
import { DEEPEST_NESTING } from "./limits.ts";
import type { Place } from "./problems.ts";
import { overlay, type ValueChecker } from "./values.ts";

/** Each prefab's components, with those of the prefabs that it extends merged in. */
export function compilePrefabs(
  written: ReadonlyMap<string, Placed>,
  checker: ValueChecker,
): Map<string, Blueprint> {
  const prefabs = new Map<string, Blueprint>();

  function compile(name: string, heirs: readonly string[]): Blueprint {
    const done = prefabs.get(name);
    if (done) return done;
    const { value, place } = written.get(name) as Placed;
    const keys = place.parseEach(PREFAB_KEYS, value);
    const own = checker.components(keys.components, place.at("components"));
    const line = [...heirs, name];
    const base =
      keys.extends === undefined ? undefined : inherit(keys.extends, line, place.at("extends"));
    const blueprint = overlay(base, own);
    prefabs.set(name, blueprint);
    return blueprint;
  }

  function inherit(base: string, line: readonly string[], place: Place): Blueprint | undefined {
    if (!written.has(base)) return place.report(unknownName("prefab", base, written.keys()));
    if (line.includes(base)) {
      const cycle = [...line.slice(line.indexOf(base)), base].map(quote).join(" → ");
      return place.report(`prefabs extend each other: ${cycle}.`);
    }
    if (line.length <= DEEPEST_NESTING) return compile(base, line);
    return place.report(`prefabs extend each other more than ${DEEPEST_NESTING} levels deep.`);
  }

  for (const name of written.keys()) compile(name, []);
  return prefabs;
}
