import type { Component, NoFields } from "../../ecs/definitions.ts";
import type { Query } from "../../ecs/query.ts";
import type { World } from "../../runtime/world.ts";
import { type Named, type NeighbourOptions, termsOf } from "../each.ts";

/** What every neighbour has, beside its components. */
const OWN_KEYS = ["id", "dx", "dy", "distanceSquared"];

/** What is wrong with `at` or `components`, as the end of a sentence. The compiler asks too. */
export function problemWith(
  at: unknown,
  components: Named<unknown> | NoFields,
): string | undefined {
  const { kind, fields = {} } = { ...(at as Partial<Component>) };
  const isNumber = (key: string) => fields[key]?.shape.kind === "number" && !fields[key].length;
  if (kind !== "component" || !isNumber("x") || !isNumber("y")) {
    return '"at" takes a component with the numbers x and y, as in neighbours: { at: Position, within: 16 }.';
  }
  const taken = Object.keys(components).find((key) => OWN_KEYS.includes(key));
  return taken && `every neighbour has its own "${taken}". Give the component another key.`;
}

/** The entities that can be neighbours. */
export function othersIn(world: World, options: NeighbourOptions): Query {
  return world.state.queries.find(termsOf(options, options.at));
}

export function radiusIn(world: World, { within }: NeighbourOptions): number {
  const radius = typeof within === "function" ? within(world) : within;
  if (typeof radius === "number" && radius >= 0) return radius;
  throw new Error(`Its neighbours' "within" is ${radius}. Give a distance of 0 or more.`);
}
