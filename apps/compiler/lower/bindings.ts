import { refuse } from "../refusal.ts";
import { nameOf, type Syntax } from "../source/scope.ts";
import { expression } from "./expressions.ts";
import { atNode, type Frame, unsupported } from "./frame.ts";
import { memberOf } from "./members.ts";
import { lasting, Slot } from "./slot.ts";
import { NOTHING, type Place, readOnly, type Value } from "./values.ts";

export interface Declaring {
  readonly kind: "const" | "let" | "parameter";
  /** Records born after this are new. */
  readonly since?: number;
}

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
      if (value && how.kind !== "parameter") lasting(value, at);
      const changes = how.kind !== "const" && frame.call.assigned.has(pattern.name);
      const fixed = readOnly(() => value ?? NOTHING, 'Declare it with "let".');
      frame.locals.places.set(pattern.name, changes ? variable(frame, pattern, value, how) : fixed);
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
        bind(frame, property.value, member, { kind: how.kind });
      }
      return;
    default:
      unsupported(frame, pattern);
  }
}

function variable(
  frame: Frame,
  name: Syntax,
  value: Value | undefined,
  { since }: Declaring,
): Place {
  const { unit, call } = frame;
  const slot = new Slot(unit, { mayBeEmpty: !value, heldBy: call });
  if (value) slot.set(value, atNode(frame, name), since);
  const depth = unit.calls.length;
  return {
    get: (at) => slot.get(at),
    set(next, at, born) {
      if (next.kind === "object" && !next.asNumber && unit.calls.length !== depth) {
        refuse(at, "it replaces a record from an inner function. Assign its members one by one.");
      }
      slot.set(lasting(next, at), at, born);
    },
  };
}
