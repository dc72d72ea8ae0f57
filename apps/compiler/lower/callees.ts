// Functions from outside the system: JavaScript's, the engine's, and the game's helpers.
import { constant, isLibraryOp } from "../ir/ir.ts";
import { type At, refuse } from "../refusal.ts";
import { globalNamed, known, sourceOf } from "../source/constants.ts";
import { BUILTINS, callLibrary } from "./builtins.ts";
import type { Unit } from "./unit.ts";
import { callable, number, type Value } from "./values.ts";

export function functionValue(
  unit: Unit,
  value: (...args: unknown[]) => unknown,
  label: string,
  at: At,
): Value {
  const builtin = BUILTINS.get(value);
  if (builtin) return callable((args, from) => builtin(unit, args, from));
  const source = sourceOf(value);
  if (!source) return refuse(at, whyNotCallable(value, label));
  const { name, scope, syntax } = source;
  if (scope.text.isEngine && !unit.primitives && isLibraryOp(name)) {
    return callable((args, from) => callLibrary(unit, name, syntax.params.length, args, from));
  }
  if (scope.text.isEngine && name === "packColour") {
    return callable(([colour], from) => {
      const text = colour?.kind === "name" ? colour.text : undefined;
      if (text === undefined)
        refuse(
          from,
          "it packs a colour that is chosen while it runs. Pack each first, and choose among the numbers.",
        );
      return number(constant(known(from, () => value(text)) as number));
    });
  }
  return unit.setting.inline(unit, source);
}

function whyNotCallable(value: () => unknown, label: string): string {
  const { name } = value;
  const isMath = Reflect.get(globalNamed("Math") as object, name) === value;
  if (isMath && name === "random")
    return 'it calls Math.random, which cannot be replayed. Use random(), from the second argument of "run".';
  if (isMath && isLibraryOp(name)) {
    return `it calls Math.${name}, whose bits differ between JavaScript engines. Import ${name} from "tickloom".`;
  }
  return `it uses ${label}, which is not a plain function in the game's source. Write it as one, or use defineSystem.`;
}
