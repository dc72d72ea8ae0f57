import type { Fields } from "tickloom";
import { type Code, code, isNumber, join } from "./code.ts";
import { condition, entity, expression, number } from "./expressions.ts";
import { Extra, Marks, Noted, Nums } from "./schema.ts";
import { type Scope, typeOf } from "./scope.ts";

/** An event or a change. Few entities come to it, since those that do are not left to SIMD. */
export function effect(scope: Scope): Code {
  const { dice } = scope;
  const whom = () => (dice.chance(0.5) ? code`${entity(scope)}, ` : "");
  const component = dice.pick([Extra, Extra, Nums, Marks]);
  const values = () => valuesOf(scope, component.fields);
  const request = dice.choose<Code>({
    emit: [4, () => code`emit(Noted, ${valuesOf(scope, Noted.fields)})`],
    "emit with no values": [0.3, () => code`emit(Noted)`],
    spawn: [
      1,
      () =>
        code`spawn(${dice.pick(["", '"spark", ', "IsAsleep, "])}${component.name}(${values()}))`,
    ],
    despawn: [1, () => code`despawn(${whom()})`],
    add: [1.5, () => code`add(${whom()}${component.name}, ${values()})`],
    "add a tag": [0.5, () => code`add(${whom()}IsAsleep)`],
    remove: [1, () => code`remove(${whom()}${component.name})`],
  });
  return code`if (id % ${dice.integer(3, 11)} === 2 && ${condition(scope, 1)}) ${request};`;
}

function valuesOf(scope: Scope, fields: Fields): Code {
  const { dice } = scope;
  const chosen = dice.shuffle(Object.entries(fields)).slice(0, dice.integer(1, 3));
  const values = chosen.map(([key, field]) => {
    const type = typeOf(field);
    if (field.shape.kind === "entity") return code`${key}: ${entity(scope)}`;
    return code`${key}: ${isNumber(type) ? number(scope, 1) : expression(scope, type, 1)}`;
  });
  return code`{ ${join(values, ", ")} }`;
}
