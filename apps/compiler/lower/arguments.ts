// The three arguments of `run`.
import type { Compiled } from "tickloom";
import { ID_RANGE, INT32 } from "../ir/facts.ts";
import { constant, ID, type Node, RANGES, type Range, type Variable } from "../ir/ir.ts";
import { isUniform } from "../ir/traverse.ts";
import { type At, refuse } from "../refusal.ts";
import { demandDefinition, effectsOf } from "./effects.ts";
import { ownFields, readOnlyFields, safeId } from "./fields.ts";
import { arrayOf } from "./members.ts";
import type { Unit } from "./unit.ts";
import {
  boolean,
  type Callable,
  callable,
  type Definition,
  demand,
  number,
  readOnly,
  type Structure,
  type Value,
} from "./values.ts";

/** Far more ticks than any run has, and few enough that sums with them stay exact. */
const TICKS: Range = { min: 0, max: 0xffff_ffff_ffff };
const LENGTHS: Range = { min: 0, max: 0x4000_0000 };

/** `definitions` are the system's components, resources and lists, under their keys. */
export function entityArgument(
  unit: Unit,
  definitions: ReadonlyMap<string, Definition>,
): Structure {
  const members = [...definitions].map(([key, definition]) => {
    const value =
      definition.kind === "component"
        ? ownFields(unit, definition)
        : definition.kind === "resource"
          ? readOnlyFields(unit, definition)
          : listOf(unit, key, definition);
    return [key, () => value];
  });
  return structure('the first argument of "run"', Object.fromEntries(members));
}

export function contextArgument(unit: Unit, precision: string, neighbours: Structure): Structure {
  const functions = { random: random(unit, precision), ...others(unit), ...effectsOf(unit) };
  return structure('the second argument of "run"', {
    deltaTime: () => number(unit.uniform({ kind: "deltaTime" })),
    tick: () => number(unit.uniform({ kind: "tick" }, TICKS)),
    id: () => number(ID),
    input: () => input(unit),
    neighbours: () => neighbours,
    ...Object.fromEntries(Object.entries(functions).map(([key, value]) => [key, () => value])),
  });
}

/** Only `prepare` knows its keys. Each value is taken for a number, an array or a record, by how it is used. */
export function preparedArgument(unit: Unit): Structure {
  const valueAt = (key: string): Structure => ({
    ...sharedArray(unit, key, { kind: "arrayStart", key }, { kind: "arrayLength", key }),
    asNumber: () => unit.uniform({ kind: "number", key }),
    member: (inner) => member(`${key}.${inner}`),
  });
  const member = (key: string) => readOnly(() => valueAt(key), "Copy it to a variable.");
  return { kind: "object", label: 'the third argument of "run"', keys: [], member };
}

export function structure(
  label: string,
  members: Readonly<Record<string, (at: At) => Value>>,
): Structure {
  const member = (key: string) =>
    Object.hasOwn(members, key)
      ? readOnly(members[key], "Change one of a component's fields.")
      : undefined;
  return { kind: "object", label, keys: Object.keys(members), member };
}

function listOf(unit: Unit, key: string, { name, fields }: Definition): Structure {
  const length = { kind: "listLength", key } as const;
  const columns = Object.entries(fields).map(([field, { type, shape }]) => {
    const range = shape.kind === "entity" ? ID_RANGE : RANGES[type];
    return [
      field,
      () => sharedArray(unit, `${name}.${field}`, { kind: "listStart", key, field }, length, range),
    ];
  });
  return structure(name, {
    ...Object.fromEntries(columns),
    length: () => number(unit.uniform(length, LENGTHS)),
  });
}

function sharedArray(
  unit: Unit,
  label: string,
  start: Compiled.Uniform,
  length: Compiled.Uniform,
  range?: Range,
): Structure {
  const { code, setting } = unit;
  function element(index: Node, at: At): Value {
    if (!isUniform(index)) unit.noteGather(at, `elements of ${label}`);
    const place = code.op("int32", code.op("add", unit.uniform(start, LENGTHS), index));
    const loaded = code.load(setting.manifest.buffer("f64", { kind: "arrays" }), place, undefined);
    // An empty array has no element 0 for idle lanes to load, so the range is made sure of.
    if (!range) return number(loaded);
    return number(range.max > INT32.max ? code.op("ushr", loaded, 0) : code.op("int32", loaded));
  }
  return arrayOf(label, {
    length: () => unit.uniform(length, LENGTHS),
    at: (index) =>
      readOnly((at) => element(index, at), "Emit an event, and change it in a watcher."),
  });
}

function input(unit: Unit): Structure {
  const ask = (kind: "held" | "pressed" | "released" | "axis") => () =>
    callable(([name], at) => {
      const action = name?.kind === "name" ? name.text : undefined;
      if (action === undefined)
        refuse(at, "it chooses an action while it runs. Ask for each action by its name.");
      const level = unit.uniform({ kind, action });
      return kind === "axis" ? number(level) : boolean(unit.code.op("truthy", level));
    });
  const pointer = (axis: "x" | "y") => () => number(unit.uniform({ kind: "pointer", axis }));
  return structure("input", {
    held: ask("held"),
    pressed: ask("pressed"),
    released: ask("released"),
    axis: ask("axis"),
    pointer: () => structure("the pointer", { x: pointer("x"), y: pointer("y") }),
  });
}

function random(unit: Unit, precision: string): Callable {
  const { code, setting } = unit;
  const draws: Variable = { type: "number" };
  code.push({ kind: "declare", variable: draws, value: constant(0) });
  return callable((_, at) =>
    code.exactly(() => {
      const keys = [0, 1].map((half) => unit.uniform({ kind: "randomKey", half }, INT32));
      const draw = code.read(draws);
      code.push({
        kind: "assign",
        variable: draws,
        value: code.op("int32", code.op("add", draw, 1)),
      });
      const args = [...keys, ID, draw].map(number);
      const bits = demand(
        "number",
        setting.inline(unit, setting.engine.randomBits).call(args, at),
        at,
      );
      // A 32-bit float has room for 24 of the bits. With more, it could round up to 1.
      if (precision !== "f32") return number(code.op("mul", bits, 1 / 0x1_0000_0000));
      return number(code.op("fround", code.op("mul", code.op("ushr", bits, 8), 1 / 0x100_0000)));
    }),
  );
}

function others(unit: Unit): Record<string, Callable> {
  const { code, setting } = unit;
  function find([entity, definition]: readonly Value[], at: At) {
    const asked = demand("number", entity, at);
    const component = demandDefinition("component", definition, at);
    const id = safeId(unit, asked);
    if (!isUniform(id)) unit.noteGather(at, "another entity");
    const members = setting.manifest.buffer("i32", { kind: "members", owner: component.name });
    const word = code.load(members, code.op("ushr", id, 5), INT32);
    const has = code.op("truthy", code.op("bitAnd", code.op("shr", word, id), 1));
    return { asked, id, component, has };
  }
  return {
    has: callable((args, at) => boolean(find(args, at).has)),
    read: callable((args, at) => {
      const { asked, id, component, has } = find(args, at);
      unit.check(has, at, {
        method: "lacks",
        args: [
          { kind: "node", node: ID },
          { kind: "node", node: asked },
          { kind: "text", text: component.name },
        ],
      });
      return readOnlyFields(unit, component, id);
    }),
  };
}
