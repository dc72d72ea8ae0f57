import type { Component, NoFields, Resource } from "../ecs/definitions.ts";
import type { System } from "../runtime/definitions/system.ts";
import type { List } from "../runtime/state/list.ts";
import type { Each, Named, Prepared } from "./each.ts";
import { eachSystem } from "./each-system.ts";
import { problemWith } from "./neighbours/options.ts";
import { SourceRunner } from "./run-source.ts";

/** A system written as one function for one entity, which the build compiles to SIMD. */
export function defineEach<
  Components extends Named<Component>,
  Resources extends Named<Resource> = NoFields,
  Lists extends Named<List> = NoFields,
  Given extends Prepared = NoFields,
  Seen extends Named<Component> = NoFields,
>(each: Each<Components, Resources, Lists, Given, Seen>): System;
// The build calls `defineCompiledEach` in its place, so a built game has nothing of this one.
export function defineEach(each: Each): System {
  const { name, precision, neighbours } = each;
  if (precision === "f32") {
    throw new Error(
      `"${name}" has the precision "f32", which needs the compiler. Run it with the tickloom command, or add Tickloom's plugin to Vite.`,
    );
  }
  const problem = neighbours && problemWith(neighbours.at, neighbours.components ?? {});
  if (problem) throw new Error(`In the neighbours of "${name}", ${problem}`);
  return eachSystem(each, (world, effects) => new SourceRunner(world, each, effects));
}
