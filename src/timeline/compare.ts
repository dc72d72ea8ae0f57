import { Alive } from "../ecs/core-components.ts";
import type { Store } from "../ecs/store.ts";
import { CORE_PARTS } from "../runtime/state/core-parts.ts";
import { differenceIn } from "../runtime/state/state-data.ts";
import type { World } from "../runtime/world.ts";
import { quote } from "../text/suggest.ts";
import { labelOf } from "./hash.ts";

/** One thing that two worlds disagree on. */
export interface Disagreement {
  /** Such as `Position.x`, `has Position`, or `random`. */
  readonly field: string;
  /** 0 if the field is not an entity's. */
  readonly entity: number;
  readonly expected: string;
  readonly found: string;
}

/** The lowest entity at which two worlds differ in one of `hashParts`'s parts, if they do. */
export function compareIn(field: string, expected: World, found: World): Disagreement | undefined {
  const worlds = [expected, found];
  const differing = (entity: number, values: unknown[]) => {
    const [first, second] = values.map((value) => (Object.is(value, -0) ? "-0" : quote(value)));
    const same = Object.is(values[0], values[1]) || (isCompound(values[0]) && sameJson(values));
    return same ? undefined : { field, entity, expected: first, found: second };
  };
  const corePart = CORE_PARTS.find(({ name }) => name === field);
  if (corePart) return differing(0, [corePart.save(expected), corePart.save(found)]);
  const part = expected.scene.catalogue.stateParts.find((each) => labelOf(each) === field);
  if (part) {
    const difference = differenceIn(part.hashed(expected), part.hashed(found));
    // An empty part has no values to show.
    if (!difference || (difference.path.length === 0 && difference.values.includes(undefined)))
      return undefined;
    const disagreement = differing(0, [...difference.values]);
    return disagreement && { ...disagreement, field: [field, ...difference.path].join(".") };
  }
  const store = worlds
    .flatMap(({ state }) => state.stores)
    .find((candidate) => holds(candidate, field));
  if (!store || !worlds.every(({ state }) => state.layout.definitions.has(store.definition))) {
    return undefined;
  }
  const stores = worlds.map(({ state }) => state.store(store.definition));
  const key = store.columns.find(({ label }) => label === field)?.key;
  const ids = new Set(stores.flatMap(({ members }) => [...members.toIds()]));
  for (const id of Uint32Array.from(ids).sort()) {
    const values = stores.map((each) => {
      if (key === undefined) return each.members.has(id);
      return each.members.has(id) ? each.column(key).read(id) : undefined;
    });
    const disagreement = differing(id, values);
    if (disagreement)
      return store.definition === Alive ? { ...disagreement, field: "alive" } : disagreement;
  }
  return undefined;
}

function holds({ definition }: Store, field: string): boolean {
  return field === `has ${definition.name}` || field.startsWith(`${definition.name}.`);
}

function isCompound(value: unknown): boolean {
  return typeof value === "object" && value !== null;
}

function sameJson([first, second]: unknown[]): boolean {
  return JSON.stringify(first) === JSON.stringify(second);
}
