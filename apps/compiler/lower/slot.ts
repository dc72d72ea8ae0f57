import { constant, ID, type Node, type Statement, type Type, type Variable } from "../ir/ir.ts";
import { type At, refuse, written } from "../refusal.ts";
import type { Unit } from "./unit.ts";
import {
  describe,
  NOTHING,
  type Place,
  readOnly,
  type Scalar,
  type Structure,
  scalarOf,
  type Value,
} from "./values.ts";

export const COPY_ADVICE = "Copy it with { ...record }, or keep its numbers in variables.";

export interface SlotOptions {
  /** It may be read before anything was put in it, which is then an error. */
  readonly mayBeEmpty?: boolean;
  readonly heldBy?: Structure["heldBy"];
}

/**
 * Holds whichever of several values was assigned last: a `let`, a member of a record, or the result
 * of `?:` or of a helper. A record is held as a copy, so it must be one that nothing else can reach.
 */
export class Slot implements Place {
  /** Where its variables are declared, once its first value has shown what they are. */
  readonly #home: Statement[];
  readonly #isFilled: Variable | undefined;
  #scalar: { readonly kind: Scalar["kind"]; readonly variable: Variable } | undefined;
  #members: Map<string, Slot> | undefined;
  #value: Value | undefined;
  #holdsConstant = false;

  constructor(
    private readonly unit: Unit,
    private readonly options: SlotOptions = {},
    home = unit.code.body,
  ) {
    this.#home = home;
    if (options.mayBeEmpty) this.#isFilled = this.#declare("boolean");
  }

  get(at: At): Value {
    const { unit } = this;
    if (!this.#scalar && !this.#value) return NOTHING;
    if (this.#isFilled) {
      const text = `${written(at)} has no value.`;
      const args = [
        { kind: "node", node: ID },
        { kind: "text", text },
      ] as const;
      unit.check(unit.code.read(this.#isFilled), at, { method: "fail", args });
    }
    if (!this.#scalar) return this.#value as Value;
    return { kind: this.#scalar.kind, node: unit.code.read(this.#scalar.variable) };
  }

  set(value: Value, at: At, since = Infinity, copied = new Set<Value>()): void {
    const scalar = scalarOf(value);
    const isNew = value.kind === "object" && (value.birth ?? -1) >= since && !copied.has(value);
    const isPlainConstant = value.kind === "object" && value.isConstant && !value.elements;
    if (scalar) this.#setScalar(scalar, at);
    else if (isNew || isPlainConstant) this.#copy(value as Structure, at, since, copied.add(value));
    else if (this.#scalar || (this.#value ?? value) !== value) this.#refuse(value, at);
    else this.#value = value;
    if (this.#isFilled) this.#assign(this.#isFilled, constant(true));
  }

  #setScalar(scalar: Scalar, at: At): void {
    if (this.#value || (this.#scalar?.kind ?? scalar.kind) !== scalar.kind)
      this.#refuse(scalar, at);
    if (this.#scalar) {
      this.#assign(this.#scalar.variable, scalar.node);
      return;
    }
    const isAtHome = this.unit.code.body === this.#home;
    const variable = this.#declare(scalar.node.type, isAtHome ? scalar.node : undefined);
    this.#scalar = { kind: scalar.kind, variable };
    if (!isAtHome) this.#assign(variable, scalar.node);
  }

  #copy(record: Structure, at: At, since: number, copied: Set<Value>): void {
    if (!this.#scalar && !this.#value) this.#value = this.#makeRecord(record.keys);
    const members = this.#members ?? this.#refuse(record, at);
    if (members.size !== record.keys.length || record.keys.some((key) => !members.has(key))) {
      refuse(
        at,
        `it puts records with different members in one place. Give each the members ${[...members.keys()].join(", ")}.`,
      );
    }
    this.#holdsConstant ||= Boolean(record.isConstant);
    for (const [key, member] of members) {
      member.set((record.member(key, at) as Place).get(at), at, since, copied);
    }
  }

  #makeRecord(keys: readonly string[]): Structure {
    const { unit } = this;
    const { heldBy } = this.options;
    const members = new Map(keys.map((key) => [key, new Slot(unit, { heldBy }, this.#home)]));
    this.#members = members;
    const member = (key: string): Place | undefined => {
      const slot = members.get(key);
      if (slot && this.#holdsConstant) return readOnly((at) => slot.get(at), COPY_ADVICE);
      return slot && memberPlace(slot);
    };
    return { kind: "object", label: "the record", keys, member, birth: unit.births++, heldBy };
  }

  #declare(type: Type, value: Node = constant(type === "number" ? 0 : false)): Variable {
    const variable = { type };
    this.#home.push({ kind: "declare", variable, value });
    return variable;
  }

  #assign(variable: Variable, value: Node): void {
    this.unit.code.push({ kind: "assign", variable, value });
  }

  #refuse(value: Value, at: At): never {
    const held = this.#scalar ?? (this.#value as Value);
    if (held.kind !== value.kind) {
      refuse(
        at,
        `it puts ${describe(value)} where it has put ${describe(held)}. Keep to one type in each place.`,
      );
    }
    const advice = value.kind === "object" ? COPY_ADVICE : "Choose with if instead.";
    return refuse(at, `it chooses ${describe(value)} while it runs. ${advice}`);
  }
}

/** A member of a record. One that is itself a record cannot be replaced, since another name may hold it. */
export function memberPlace(slot: Slot): Place {
  return {
    get: (at) => slot.get(at),
    set(value, at) {
      if (!scalarOf(value))
        refuse(at, "it replaces a record inside a record. Assign its members one by one.");
      slot.set(value, at);
    },
  };
}

/** Refuses a second name for the record of a `let`, which would not keep the old values as JavaScript does. */
export function lasting(value: Value, at: At): Value {
  if (value.kind !== "object" || !value.heldBy?.isRunning) return value;
  return refuse(at, `it keeps the record of a "let" that is assigned again. ${COPY_ADVICE}`);
}

export function makeRecord(unit: Unit, values: ReadonlyMap<string, Value>, at: At): Structure {
  const members = new Map<string, Place>();
  for (const [key, value] of values) {
    const slot = new Slot(unit);
    const isScalar = "node" in value;
    if (isScalar) slot.set(value, at);
    const fixed = isScalar ? undefined : lasting(value, at);
    members.set(
      key,
      fixed ? readOnly(() => fixed, "Assign its members one by one.") : memberPlace(slot),
    );
  }
  const keys = [...values.keys()];
  return {
    kind: "object",
    label: "the record",
    keys,
    member: (key) => members.get(key),
    birth: unit.births++,
  };
}
