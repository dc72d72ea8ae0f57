import { constant } from "../ir/ir.ts";
import { type At, refuse } from "../refusal.ts";
import { nameOf, namesIn, type Syntax } from "../source/scope.ts";
import { expression } from "./expressions.ts";
import { atNode, type Frame, unsupported } from "./frame.ts";
import { elementOf, memberOf } from "./members.ts";
import { lasting, Slot } from "./slot.ts";
import { isRecord, NOTHING, number, type Place, readOnly, type Value } from "./values.ts";

type Declaring = "const" | "let" | "parameter";

/** Gives the names in a pattern their values. `let x;` has none. */
export function bind(
  frame: Frame,
  pattern: Syntax,
  value: Value | undefined,
  how: Declaring,
): void {
  const at = atNode(frame, pattern);
  switch (pattern.type) {
    case "Identifier": {
      const isVariable = how !== "const" && frame.call.assigned.has(pattern.name);
      // Nothing can assign to the caller's variable while a helper runs.
      const keep = (one: Value) => (how === "parameter" ? one : lasting(frame.unit, one, at));
      const place = isVariable ? variable(frame, value, at) : fixed(keep(value ?? NOTHING));
      frame.locals.places.set(pattern.name, place);
      return;
    }
    case "AssignmentPattern": {
      const isGiven = value && value.kind !== "nothing";
      bind(frame, pattern.left, isGiven ? value : expression(frame, pattern.right), how);
      return;
    }
    case "ObjectPattern":
      for (const property of pattern.properties) {
        if (property.type !== "Property" || property.computed) unsupported(frame, property);
        const from = atNode(frame, property);
        const key = nameOf(property.key);
        const owner = value ?? NOTHING;
        const hasDefault = property.value.type === "AssignmentPattern";
        const isAbsent = hasDefault && owner.kind === "object" && !owner.member(key, from);
        const member = isAbsent ? NOTHING : memberOf(frame.unit, owner, key, from).get(from);
        bind(frame, property.value, member, how);
      }
      return;
    case "ArrayPattern":
      if (value?.kind !== "object" || !value.elements) {
        refuse(at, "it takes apart what is not an array. Use a record, as in { x, y }.");
      }
      for (const [index, element] of pattern.elements.entries()) {
        if (!element) continue;
        const from = atNode(frame, element);
        const place = elementOf(frame.unit, value, number(constant(index)), from);
        bind(frame, element, place.get(from), how);
      }
      return;
    default:
      unsupported(frame, pattern);
  }
}

/** Hides the outer names that these statements declare again, as JavaScript does from the start of a block. */
export function reserve({ locals }: Frame, list: readonly Syntax[]): void {
  const declarators = list.flatMap((one) =>
    one.type === "VariableDeclaration" ? one.declarations : [],
  );
  for (const name of declarators.flatMap(({ id }) => namesIn(id))) {
    const tooSoon = (at: At) =>
      refuse(at, `it uses "${name}" where its declaration may not have run. Declare it earlier.`);
    locals.places.set(name, { get: tooSoon, set: (_, at) => tooSoon(at) });
  }
}

function fixed(value: Value): Place {
  return readOnly(() => value, 'Declare it with "let".');
}

function variable({ unit, call }: Frame, value: Value | undefined, declared: At): Place {
  const isEmpty = !value || value === NOTHING;
  const slot = new Slot(unit, { mayBeEmpty: isEmpty, heldBy: call });
  if (!isEmpty) slot.set(value, declared);
  const depth = unit.calls.length;
  return {
    get: (at) => slot.get(at),
    test: (at, truthOf) => slot.test(at, truthOf),
    expect: (handle) => slot.expect(handle),
    set(next, at) {
      if (isRecord(next) && !next.handle && unit.calls.length !== depth) {
        refuse(at, "it replaces a record from an inner function. Assign its members one by one.");
      }
      slot.set(next, at);
    },
  };
}
