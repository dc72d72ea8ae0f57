// Names from outside the function: constants, which are worked out now, and helpers.
import { posix } from "node:path";
import { INT32, UINT32, within } from "../ir/facts.ts";
import { constant, isLibraryOp, type Node } from "../ir/ir.ts";
import { isUniform } from "../ir/traverse.ts";
import { type At, positionOf, refuse, written } from "../refusal.ts";
import { findChange } from "../source/changes.ts";
import { constantOf, globalNamed, sourceOf } from "../source/constants.ts";
import { originOf } from "../source/graph.ts";
import type { Module } from "../source/module.ts";
import type { Binding, Scope } from "../source/scope.ts";
import { BUILTINS, callLibrary } from "./builtins.ts";
import { arrayOf, flatIndex } from "./members.ts";
import type { Unit } from "./unit.ts";
import {
  boolean,
  callable,
  type Definition,
  NOTHING,
  number,
  type Place,
  readOnly,
  type Structure,
  type Value,
} from "./values.ts";

/** A constant array is written into the game's code. */
const LONGEST_TABLE = 65_536;
const STATE_ADVICE =
  "State outside the world would not rewind. Keep it in a component or a resource.";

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
  if (declared && typeof value === "object") demandUnchanged(unit, declared, at);
  return readOnly(() => constantValue(unit, value, name, at), STATE_ADVICE);
}

/** Gives what the build works out, or refuses with the reason that it cannot. */
export function known<Result>(at: At, workOut: () => Result): Result {
  try {
    return workOut();
  } catch (thrown) {
    const cause = (thrown instanceof Error ? thrown.message : String(thrown)).replace(/\.$/, "");
    return refuse(
      at,
      `the build cannot work out ${written(at)}: ${cause}. Use a constant, a resource or "prepare".`,
    );
  }
}

function demandUnchanged(unit: Unit, binding: Binding, at: At): void {
  for (const module of new Set([binding.scope.text as Module, unit.setting.module])) {
    const node = findChange(binding, module);
    if (!node) continue;
    const place = `${posix.basename(module.path)}:${positionOf({ text: module, node }).line}`;
    refuse(
      at,
      `it uses "${binding.name}" as a constant, which ${place} may change. Make it in one expression, as with Array.from, or keep it in the world.`,
    );
  }
}

function constantValue(unit: Unit, value: unknown, label: string, at: At): Value {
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
  return constantRecord(label, value as object, (key, from) => {
    const member: unknown = known(from, () => Reflect.get(value as object, key));
    return member === undefined ? undefined : constantValue(unit, member, `${label}.${key}`, from);
  });
}

function constantRecord(
  label: string,
  like: object,
  get: (key: string, at: At) => Value | undefined,
): Structure {
  function member(key: string, at: At): Place | undefined {
    const value = get(key, at);
    return value && readOnly(() => value, STATE_ADVICE);
  }
  return { kind: "object", label, keys: Object.keys(like), member, isConstant: true };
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
    return constantRecord(label, first as object, (key, from) =>
      key in (first as object) ? lookUp(unit, column(key), index, label, from) : undefined,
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

function functionValue(
  unit: Unit,
  value: (...args: unknown[]) => unknown,
  label: string,
  at: At,
): Value {
  const builtin = BUILTINS.get(value);
  if (builtin) return callable((args, from) => builtin(unit, args, from));
  const source = sourceOf(value);
  if (!source) return refuse(at, whyNotCallable(label));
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

function whyNotCallable(label: string): string {
  const [owner, name] = label.split(".");
  if (label === "Math.random")
    return 'it calls Math.random, which cannot be replayed. Use random(), from the second argument of "run".';
  if (owner === "Math" && isLibraryOp(name)) {
    return `it calls ${label}, whose bits differ between JavaScript engines. Import ${name} from "tickloom".`;
  }
  return `it uses ${label}, which is not a plain function in the game's source. Write it as one, or use defineSystem.`;
}

function isArray(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function isDefinition(value: unknown): value is Definition {
  const { kind, fields } = { ...(value as Partial<Definition>) };
  return typeof fields === "object" && /^(component|event|resource|list)$/.test(String(kind));
}
