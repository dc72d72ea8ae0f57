// What the build has worked out, as values of the language.
import type { ComponentValues } from "tickloom";
import { INT32, UINT32, within } from "../ir/facts.ts";
import { constant, type Node } from "../ir/ir.ts";
import { isUniform } from "../ir/traverse.ts";
import { type At, refuse, written } from "../refusal.ts";
import { isDefinition, known } from "../source/constants.ts";
import { functionValue } from "./callees.ts";
import { arrayOf, clampIndex, flatIndex } from "./members.ts";
import type { Unit } from "./unit.ts";
import {
  boolean,
  type Definition,
  NOTHING,
  number,
  type Place,
  readOnly,
  type Scalar,
  STATE_ADVICE,
  type Structure,
  type Value,
} from "./values.ts";

/** A constant array is written into the game's code. */
const LONGEST_TABLE = 65_536;

export function constantValue(unit: Unit, value: unknown, label: string, at: At): Value {
  if (typeof value === "number") return number(constant(value));
  if (typeof value === "boolean") return boolean(constant(value));
  if (typeof value === "string") return unit.name(value);
  if (value === undefined) return NOTHING;
  if (!isArray(value) && isDefinition(value))
    return { kind: value.kind, name: value.name, fields: value.fields };
  // `Number` is only an object here, with members such as `Number.isNaN`.
  if (typeof value === "function" && value !== Number) {
    return functionValue(unit, value as () => unknown, label, at);
  }
  if (Object(value) !== value) {
    return refuse(at, `it uses ${written(at)}, which is ${String(value)}. Use a number.`);
  }
  if (isArray(value)) {
    const length = () => constant(value.length);
    const element = (index: Node) =>
      readOnly((from) => lookUp(unit, Array.from(value), index, label, from), STATE_ADVICE);
    return arrayOf(label, { length, at: element });
  }
  const { kind, of, values } = { ...(value as Partial<ComponentValues>) };
  if (kind === "values" && isDefinition(of)) {
    return {
      ...(constantValue(unit, of, label, at) as Definition),
      values: constantValue(unit, values, label, at),
    };
  }
  const record = constantRecord(label, Object.keys(value as object), (key, from) => {
    const member: unknown = known(from, () => Reflect.get(value as object, key));
    return member === undefined ? undefined : constantValue(unit, member, `${label}.${key}`, from);
  });
  return { ...record, pick: (key, from) => pick(unit, value as object, key, label, from) };
}

/** `SPEEDS[state]`, for a name or a number that is known only when the code runs. */
function pick(unit: Unit, record: object, key: Scalar, label: string, at: At): Value {
  const { code, setting } = unit;
  const entries = known(at, () => Object.entries(record)).filter(
    ([name]) => key.kind === "name" || (key.kind === "number" && String(Number(name)) === name),
  );
  const index = code.exactly(() =>
    entries.reduce<Node>((others, [name], place) => {
      const wanted = key.kind === "name" ? setting.manifest.name(name) : Number(name);
      return code.op("select", code.op("eq", key.node, wanted), place, others);
    }, constant(-1)),
  );
  const { isValid, safe } = clampIndex(unit, index, constant(entries.length));
  unit.demand(isValid, at, `${written(at)} has no value.`);
  return lookUp(
    unit,
    entries.map(([, member]) => member),
    safe,
    label,
    at,
  );
}

function constantRecord(
  label: string,
  keys: readonly string[],
  get: (key: string, at: At) => Value | undefined,
): Structure {
  function member(key: string, at: At): Place | undefined {
    const value = get(key, at);
    return value && readOnly(() => value, STATE_ADVICE);
  }
  return { kind: "object", label, keys, member };
}

/** `values[index]`, where all the values have one shape. */
function lookUp(unit: Unit, values: readonly unknown[], index: Node, label: string, at: At): Value {
  if (index.op === "constant") return constantValue(unit, values[Number(index.value)], label, at);
  const [first] = values;
  const isAlike = (value: unknown) =>
    typeof value === typeof first &&
    value !== null &&
    (isArray(value) && value.length) === (isArray(first) && first.length);
  if (!values.every(isAlike) || !/number|boolean|string|object/.test(typeof first)) {
    refuse(
      at,
      `it picks from ${label} while it runs. For that, fill it with numbers, or with records or arrays of one shape.`,
    );
  }
  if (isArray(first)) {
    const all = values.flatMap((row) => Array.from(row as ArrayLike<unknown>));
    const element = (column: Node) =>
      readOnly(
        (from) => lookUp(unit, all, flatIndex(unit, index, first.length, column), label, from),
        STATE_ADVICE,
      );
    return arrayOf(label, { length: () => constant(first.length), at: element });
  }
  if (typeof first === "object") {
    const column = (key: string) => values.map((row) => Reflect.get(row as object, key));
    const rows = values as readonly object[];
    const keys = [...new Set(rows.flatMap(Object.keys))];
    return constantRecord(label, keys, (key, from) =>
      rows.some((row) => key in row) ? lookUp(unit, column(key), index, label, from) : undefined,
    );
  }
  const { manifest } = unit.setting;
  const node = loadFromTable(
    unit,
    values.map((value) => (typeof value === "string" ? manifest.name(value) : Number(value))),
    index,
    label,
    at,
  );
  if (typeof first === "boolean") return boolean(unit.code.op("truthy", node));
  return { kind: typeof first === "string" ? "name" : "number", node };
}

function loadFromTable(unit: Unit, values: number[], index: Node, label: string, at: At): Node {
  if (values.length > LONGEST_TABLE) {
    refuse(
      at,
      `${label} holds ${values.length} numbers, and a constant array may hold ${LONGEST_TABLE}. Give it from "prepare".`,
    );
  }
  const isWhole = values.every((value) => Number.isSafeInteger(value) && !Object.is(value, -0));
  const range = isWhole ? { min: Math.min(...values), max: Math.max(...values) } : undefined;
  const isSingle = !isWhole && values.every((value) => Object.is(Math.fround(value), value));
  const word = within(range, INT32) ? "i32" : within(range, UINT32) ? "u32" : undefined;
  const type = word ?? (isSingle ? "f32" : "f64");
  if (!isUniform(index)) unit.noteGather(at, `elements of ${label}`);
  return unit.code.load(
    unit.setting.manifest.buffer(type, { kind: "table", type, values }),
    index,
    range,
  );
}

function isArray(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}
