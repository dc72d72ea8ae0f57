import { type At, refuse } from "../refusal.ts";
import { constantOf, globalNamed, known } from "../source/constants.ts";
import { originOf } from "../source/graph.ts";
import type { Scope } from "../source/scope.ts";
import { constantValue } from "./constants.ts";
import type { Unit } from "./unit.ts";
import { type Place, readOnly, STATE_ADVICE } from "./values.ts";

/** A name from outside the function: a constant, which is worked out now, or a helper. */
export function outerName(unit: Unit, name: string, scope: Scope, at: At): Place {
  const binding = scope.find(name);
  const origin = binding && originOf(binding);
  const declared = origin && "kind" in origin ? origin : undefined;
  const primitive = declared?.scope.text.isEngine && unit.primitives?.get(declared.name);
  if (primitive) return readOnly(() => primitive, STATE_ADVICE);
  if (declared?.kind === "let") {
    refuse(
      at,
      `it uses "${name}", a variable outside itself. That breaks the state rule. Make it a const, or a field of a resource.`,
    );
  }
  if (declared?.kind === "parameter") {
    refuse(
      at,
      `it uses "${name}", an argument of the function around it, which the build cannot know. Put it in a resource, or give it from "prepare".`,
    );
  }
  const value = known(at, () => (origin ? constantOf(origin) : globalNamed(name)));
  return readOnly(() => constantValue(unit, value, name, at), STATE_ADVICE);
}
