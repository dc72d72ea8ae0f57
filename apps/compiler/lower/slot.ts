import { constant, type Node, type Statement, type Type, type Variable } from "../ir/ir.ts";
import { type At, refuse, written } from "../refusal.ts";
import type { Moment } from "./copies.ts";
import { memberOf } from "./members.ts";
import type { Unit } from "./unit.ts";
import {
  demand,
  describe,
  type Handle,
  isRecord,
  type Place,
  readOnly,
  type Scalar,
  type Structure,
  scalarOf,
  type Value,
} from "./values.ts";

export interface SlotOptions {
  /** It may be read before anything was put in it, which is then an error. */
  readonly mayBeEmpty?: boolean;
  readonly heldBy?: Structure["heldBy"];
}

/** Where a slot's variables are declared, once its first value has shown what they are. */
interface Home {
  readonly body: Statement[];
  readonly moment: Moment;
}

/**
 * Holds whichever of several values was assigned last: a `let`, a member of a record, or the result
 * of `?:` or of a helper. A record is held as a copy, which `Copies` keeps honest.
 */
export class Slot implements Place {
  readonly #isFilled: Variable | undefined;
  #scalar: { readonly kind: Scalar["kind"]; readonly variable: Variable } | undefined;
  #handle: { readonly open: Handle["open"]; readonly variables: readonly Variable[] } | undefined;
  #members: Map<string, Slot> | undefined;
  /** The record of those members, or something that cannot be copied and so is never replaced. */
  #value: Value | undefined;

  constructor(
    private readonly unit: Unit,
    private readonly options: SlotOptions = {},
    private readonly home: Home = { body: unit.code.body, moment: unit.copies.now() },
  ) {
    if (options.mayBeEmpty) this.#isFilled = this.#declare("boolean");
  }

  get(at: At): Value {
    const { unit } = this;
    const value = this.#peek(at);
    if (this.#isFilled)
      unit.demand(unit.code.read(this.#isFilled), at, `${written(at)} has no value.`);
    return value;
  }

  /** Whether it counts as true, which it does not while it is empty. */
  test(at: At, truthOf: (value: Value) => Node): Node {
    const { code } = this.unit;
    const value = this.#peek(at);
    if (!this.#isFilled) return truthOf(value);
    const isTrue = isRecord(value) ? constant(true) : truthOf(value);
    return code.op("and", code.read(this.#isFilled), isTrue);
  }

  set(value: Value, at: At): void {
    const scalar = scalarOf(value);
    const handle = value.kind === "object" ? value.handle : undefined;
    if (handle) this.expect(handle);
    if (this.#handle) {
      const { nodes } = handle ?? this.#refuse(value, at);
      for (const [index, one] of this.#handle.variables.entries()) this.#assign(one, nodes[index]);
    } else if (scalar) this.#setScalar(scalar, at);
    else if (isRecord(value)) this.#copy(value, at);
    else if (!this.#scalar && !this.#value && this.#isAtHome()) this.#value = value;
    else if (this.#value !== value) this.#refuse(value, at);
    if (this.#isFilled) this.#assign(this.#isFilled, constant(true));
  }

  expect({ nodes, open }: Handle): void {
    if (this.#scalar || this.#value || this.#handle) return;
    this.#handle = { open, variables: nodes.map(() => this.#declare("number")) };
  }

  #peek(at: At): Value {
    const handle = this.#handle;
    if (handle) return handle.open(handle.variables.map((one) => this.unit.code.read(one)));
    const scalar = this.#scalar;
    if (scalar) return { kind: scalar.kind, node: this.unit.code.read(scalar.variable) };
    return (
      this.#value ??
      refuse(
        at,
        `it reads ${written(at)} before giving it a value. Give it one where it is declared.`,
      )
    );
  }

  #isAtHome(): boolean {
    return this.unit.code.body === this.home.body;
  }

  #setScalar(scalar: Scalar, at: At): void {
    if (this.#value || (this.#scalar?.kind ?? scalar.kind) !== scalar.kind)
      this.#refuse(scalar, at);
    if (this.#scalar) {
      this.#assign(this.#scalar.variable, scalar.node);
      return;
    }
    const variable = this.#declare(scalar.node.type, this.#isAtHome() ? scalar.node : undefined);
    this.#scalar = { kind: scalar.kind, variable };
    if (!this.#isAtHome()) this.#assign(variable, scalar.node);
  }

  #copy(record: Structure, at: At): void {
    if (!this.#scalar && !this.#value) this.#value = this.#makeRecord(record.keys);
    const members = this.#members ?? this.#refuse(record, at);
    if (members.size !== record.keys.length || record.keys.some((key) => !members.has(key))) {
      refuse(
        at,
        `it puts records with different members in one place. Give each the members ${[...members.keys()].join(", ")}.`,
      );
    }
    for (const [key, member] of members)
      member.set(memberOf(this.unit, record, key, at).get(at), at);
    this.unit.copies.noteCopy(record, this.#value as Structure);
  }

  #makeRecord(keys: readonly string[]): Structure {
    const { unit, home } = this;
    const { heldBy } = this.options;
    const members = new Map(keys.map((key) => [key, new Slot(unit, { heldBy }, home)]));
    this.#members = members;
    const member = (key: string) => {
      const slot = members.get(key);
      return slot && memberPlace(slot);
    };
    const record = { kind: "object", label: "the record", keys, member, heldBy } as const;
    return unit.copies.noteBirth(record, home.moment);
  }

  #declare(type: Type, value: Node = constant(type === "number" ? 0 : false)): Variable {
    const variable = { type };
    this.home.body.push({ kind: "declare", variable, value });
    return variable;
  }

  #assign(variable: Variable, value: Node): void {
    this.unit.code.push({ kind: "assign", variable, value });
  }

  #refuse(value: Value, at: At): never {
    const held = this.#handle ? "a neighbour" : describe(this.#scalar ?? this.#value ?? value);
    return refuse(
      at,
      held === describe(value)
        ? `it chooses ${held} while it runs. Use each in its own branch of an "if".`
        : `it puts ${describe(value)} where it has put ${held}. Keep to one type in each place.`,
    );
  }
}

/** A member of a record. One that is itself a record cannot be replaced, since another name may hold it. */
function memberPlace(slot: Slot): Place {
  return {
    get: (at) => slot.get(at),
    set(value, at) {
      if (!scalarOf(value))
        refuse(at, "it replaces a record inside a record. Assign its members one by one.");
      slot.set(value, at);
    },
  };
}

/** The value to keep under a second name. The record of a `let` is copied, since it will be overwritten. */
export function lasting(unit: Unit, value: Value, at: At): Value {
  if (value.kind !== "object" || !value.heldBy?.isRunning) return value;
  const slot = new Slot(unit);
  slot.set(value, at);
  return slot.get(at);
}

/** A member that starts as a value from `prepare`. Its variable is filled only if that proves to be a number. */
function preparedPlace({ code }: Unit, prepared: Structure, load: () => Node): Place {
  const variable: Variable = { type: "number" };
  const declaration: Statement = { kind: "declare", variable, value: constant(0) };
  const home = code.body;
  code.push(declaration);
  let filling: Statement[] | undefined;
  function fill(): void {
    if (filling) return;
    filling = code.capture(() => code.push({ kind: "assign", variable, value: load() }));
    home.splice(home.indexOf(declaration) + 1, 0, ...filling);
  }
  return {
    get() {
      const node = code.read(variable);
      function asNumber(): Node {
        fill();
        return node;
      }
      return { ...prepared, asNumber };
    },
    set: (value, at) => code.push({ kind: "assign", variable, value: demand("number", value, at) }),
  };
}

export function makeRecord(unit: Unit, values: ReadonlyMap<string, Value>, at: At): Structure {
  function placeFor(value: Value): Place {
    if ("node" in value) {
      const slot = new Slot(unit);
      slot.set(value, at);
      return memberPlace(slot);
    }
    if (value.kind === "object" && value.asNumber)
      return preparedPlace(unit, value, value.asNumber);
    const fixed = lasting(unit, value, at);
    return readOnly(() => fixed, "Assign its members one by one.");
  }
  const members = new Map([...values].map(([key, value]) => [key, placeFor(value)]));
  const member = (key: string) => members.get(key);
  const keys = [...values.keys()];
  return unit.copies.noteBirth({ kind: "object", label: "the record", keys, member });
}
