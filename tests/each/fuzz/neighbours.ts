// The option `neighbours` of a program, and what its loops can name.
import type { Dice } from "./dice.ts";
import { Bag, Extra, Marks, Nums, Trace } from "./schema.ts";
import { fieldsOf, inside, type Neighbourhood, type Scope } from "./scope.ts";

const OWN = { nums: Nums, marks: Marks, bag: Bag, trace: Trace };

export function neighbourhood(dice: Dice, precision: string): Neighbourhood {
  // The reference measures in 64 bits. Between `Spot`s, 32 give the same.
  const at = precision === "f64" && dice.chance(0.25) ? "Nums" : "Spot";
  const within = at === "Nums" ? "0.7" : dice.pick(["2", "3.5", "(world) => 1 + world.tick % 3"]);
  const [components, without] = dice.choose<[Neighbourhood["components"], string]>({
    "neighbours of its own kind": [2, () => [OWN, "IsAsleep"]],
    "neighbours of another kind": [1, () => [{ nums: Nums, extra: Extra }, ""]],
  });
  const keys = Object.entries(components).map(([key, { name }]) => `${key}: ${name}`);
  const option = `{ at: ${at}, within: ${within}, components: { ${keys} }, without: [${without}] }`;
  return { option, components };
}

/** The scope in which `name` is a neighbour. */
export function withNeighbour(scope: Scope, name: string): Scope {
  const fields = Object.entries(scope.neighbourhood.components).flatMap(([key, component]) =>
    fieldsOf(`${name}.${key}`, component),
  );
  const own = ["id", "dx", "dy", "distanceSquared"].map(
    (key) => ({ text: `${name}.${key}`, type: key === "id" ? "whole" : "float" }) as const,
  );
  const places = [...own, ...own, ...fields.filter(({ length }) => !length)];
  return inside(scope, {
    outer: [...scope.outer, ...places, ...places],
    arrays: [...scope.arrays, ...fields.filter(({ length }) => length)],
  });
}
