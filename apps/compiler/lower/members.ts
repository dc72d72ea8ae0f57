import { constant, ID, type Node } from "../ir/ir.ts";
import { type At, refuse, written } from "../refusal.ts";
import type { Unit } from "./unit.ts";
import {
  demand,
  describe,
  type Elements,
  number,
  type Place,
  readOnly,
  STATE_ADVICE,
  type Structure,
  scalarOf,
  type Value,
} from "./values.ts";

export function memberOf(unit: Unit, owner: Value, key: string, at: At): Place {
  const { kind } = owner;
  if (kind === "resource" || kind === "list" || kind === "component") {
    refuse(
      at,
      `it reads the definition of ${owner.name}. List it in the system's "${kind}s", and take it from the first argument of "run".`,
    );
  }
  if (kind !== "object") {
    refuse(
      at,
      `it asks ${describe(owner)} for "${key}". Only records, components and arrays have members here.`,
    );
  }
  const { elements, label, keys } = owner;
  if (elements && key === "length") {
    return readOnly(() => number(elements.length()), "An array keeps its length.");
  }
  // A value from `prepare` may yet prove to be a record.
  if (elements && !owner.asNumber) {
    refuse(at, `it uses "${key}" of an array. Write a for loop over its elements.`);
  }
  const { unknownName } = unit.setting.engine;
  const place =
    owner.member(key, at) ?? refuse(at, `in ${label}, ${unknownName("member", key, keys)}`);
  return {
    get(from) {
      unit.copies.noteAccess("reads", owner, key, from);
      return place.get(from);
    },
    set(value, from) {
      unit.copies.noteAccess("writes", owner, key, from);
      place.set(value, from);
    },
  };
}

/** `owner[key]` */
export function elementOf(unit: Unit, owner: Value, key: Value, at: At): Place {
  if (key.kind === "name" && key.text !== undefined) return memberOf(unit, owner, key.text, at);
  const scalar = scalarOf(key);
  if (scalar && owner.kind === "object" && owner.pick) {
    if (scalar.kind === "number" && scalar.node.op === "constant")
      return memberOf(unit, owner, String(scalar.node.value), at);
    const picked = owner.pick(scalar, at);
    return readOnly(() => picked, STATE_ADVICE);
  }
  if (owner.kind === "object" && owner.scan) return memberOf(unit, owner, "[…]", at);
  if (owner.kind !== "object" || !owner.elements) {
    return refuse(
      at,
      `${written(at)} picks a member while it runs. Name the member, or use an array.`,
    );
  }
  const { elements } = owner;
  const index = demand("number", key, at);
  const element = () => elements.at(checkedIndex(unit, owner, elements, index, at), at);
  return { get: (from) => element().get(from), set: (value, from) => element().set(value, from) };
}

function checkedIndex(unit: Unit, array: Structure, elements: Elements, index: Node, at: At): Node {
  if (elements.isTrusted) return index;
  const length = elements.length();
  if (index.op === "constant" && length.op === "constant") {
    const value = index.value as number;
    if (Number.isInteger(value) && value >= 0 && value < Number(length.value))
      return constant(value + 0);
    refuse(
      at,
      `${array.label} has no element ${value}, since its length is ${length.value}. Count from 0.`,
    );
  }
  const { isValid, safe } = clampIndex(unit, index, length);
  unit.check(isValid, at, {
    method: "outOfRange",
    args: [
      { kind: "node", node: ID },
      { kind: "text", text: array.label },
      { kind: "node", node: index },
      { kind: "node", node: length },
    ],
  });
  return safe;
}

/** `safe` is 0 where the index is not valid, since lanes that are not running load too. */
export function clampIndex(
  { code }: Unit,
  index: Node,
  length: Node,
): { isValid: Node; safe: Node } {
  return code.exactly(() => {
    const whole = code.op("int32", index);
    const isInside = code.op("lt", code.op("ushr", whole, 0), length);
    const isValid = code.op("and", code.op("eq", whole, index), isInside);
    return { isValid, safe: code.op("select", isValid, whole, 0) };
  });
}

/** Where element `index` of row `row` is, in an array of rows of one width. */
export function flatIndex({ code }: Unit, row: Node, width: number, index: Node): Node {
  return code.op("int32", code.op("add", code.op("imul", row, width), index));
}

export function arrayOf(label: string, elements: Elements): Structure {
  return { kind: "object", label, keys: [], member: () => undefined, elements };
}
