// Components and resources, as loads from their columns and stores to them.
import type { Field } from "tickloom";
import { ID_RANGE, UINT32 } from "../ir/facts.ts";
import {
  type Buffer,
  constant,
  ID,
  type Node,
  RANGES,
  type Range,
  type Variable,
} from "../ir/ir.ts";
import { isUniform } from "../ir/traverse.ts";
import { type At, refuse } from "../refusal.ts";
import { arrayOf, clampIndex, flatIndex } from "./members.ts";
import type { Unit } from "./unit.ts";
import {
  boolean,
  type Definition,
  demand,
  number,
  type Place,
  readOnly,
  type Structure,
  type Value,
} from "./values.ts";

/** As in src/ecs/references.ts: a reference is its target's serial times this, plus its id. */
const ID_LIMIT = ID_RANGE.max + 1;
const SERIAL = { shape: { kind: "number" }, type: "u32" } as Field;
const NEVER_WRITTEN =
  "Another entity is never written. Use add(id, Component, values), or emit an event.";

interface NamedField {
  readonly owner: string;
  readonly key: string;
  readonly field: Field;
}

/** The entity's own component. A plain field is a variable, and an array stays in its column. */
export function ownFields(unit: Unit, component: Definition): Structure {
  const { code } = unit;
  const variables = new Map<string, Variable>();
  return fieldsOf(unit, component, (named, element, at) => {
    const { key, field } = named;
    const column = columnOf(unit, "column", named);
    const range = rangeOf(field);
    const variable = variables.get(key) ?? { type: "number", column, range };
    variables.set(key, variable);
    const index = element && flatIndex(unit, ID, field.length as number, element);
    if (index) unit.noteGather(at, `elements of ${component.name}.${key}`);
    return {
      get: (from) =>
        decode(unit, field, index ? code.load(column, index, range) : code.read(variable), from),
      set(written, from) {
        const value = encode(unit, named, written, from);
        column.isWritten = true;
        code.push(
          index
            ? { kind: "store", buffer: column, index, value }
            : { kind: "assign", variable, value },
        );
      },
    };
  });
}

/** A resource, or the component of the entity `id` as it was when the system began. */
export function readOnlyFields(unit: Unit, definition: Definition, id?: Node): Structure {
  const advice = id ? NEVER_WRITTEN : "Emit an event, and change the resource in a watcher.";
  return fieldsOf(unit, definition, (named, element) => {
    const { field } = named;
    const row = id ?? constant(0);
    const index = element ? flatIndex(unit, row, field.length as number, element) : row;
    function get(at: At): Value {
      if (!id && !isUniform(index)) unit.noteGather(at, `elements of ${named.owner}.${named.key}`);
      const buffer = columnOf(unit, id ? "before" : "column", named);
      return decode(unit, field, unit.code.load(buffer, index, rangeOf(field)), at);
    }
    return readOnly(get, advice);
  });
}

/** Where a sorted crowd keeps an entity's fields. */
export interface Copy {
  readonly id: Node;
  readonly place: Node;
  copyOf(column: Buffer): Buffer;
}

/** A neighbour's component. An array is not copied with it, and is read as any other entity's. */
export function copiedFields(unit: Unit, component: Definition, copy: Copy): Structure {
  const original = readOnlyFields(unit, component, copy.id);
  const copied = fieldsOf(unit, component, (named) => {
    const { field } = named;
    const buffer = copy.copyOf(columnOf(unit, "column", named));
    const get = (at: At) =>
      decode(unit, field, unit.code.load(buffer, copy.place, rangeOf(field)), at);
    return readOnly(get, NEVER_WRITTEN);
  });
  const member = (key: string, at: At) =>
    (component.fields[key]?.length ? original : copied).member(key, at);
  return { ...copied, member };
}

export function columnNamed(unit: Unit, { name: owner, fields }: Definition, key: string): Buffer {
  return columnOf(unit, "column", { owner, key, field: fields[key] });
}

/** An entity's id, or 0 for a number that is none. */
export function safeId(unit: Unit, id: Node): Node {
  const limit = unit.uniform({ kind: "idLimit" }, { min: 1, max: ID_LIMIT });
  return clampIndex(unit, id, limit).safe;
}

function fieldsOf(
  unit: Unit,
  { name: owner, fields }: Definition,
  placeOf: (field: NamedField, element: Node | undefined, at: At) => Place,
): Structure {
  // Names that are numbered in their enum's order need no table to translate them.
  for (const { shape } of Object.values(fields)) {
    if (shape.kind === "enum") for (const name of shape.names) unit.name(name);
  }
  function member(key: string, at: At): Place | undefined {
    if (!Object.hasOwn(fields, key)) return undefined;
    const field = fields[key];
    const { length, shape } = field;
    const label = `${owner}.${key}`;
    if (shape.kind === "list") {
      refuse(at, `it uses ${label}, a list field. Use an array field, or use defineSystem.`);
    }
    if (shape.kind === "text" || shape.kind === "row") {
      refuse(
        at,
        `it uses ${label}, a ${shape.kind} field. Use a oneOf field or a number, or use defineSystem.`,
      );
    }
    if (length === undefined) return placeOf({ owner, key, field }, undefined, at);
    const array = arrayOf(label, {
      length: () => constant(length),
      at: (index, from) => placeOf({ owner, key, field }, index, from),
    });
    return readOnly(() => array, "Assign its elements one by one.");
  }
  const keys = Object.keys(fields).filter((key) => !fields[key].hidden);
  return { kind: "object", label: owner, keys, member };
}

function columnOf(
  { setting }: Unit,
  kind: "column" | "before",
  { owner, key, field }: NamedField,
): Buffer {
  return setting.manifest.buffer(field.type, {
    kind,
    owner,
    field: key,
    layout: setting.engine.layoutOf(field),
  });
}

function rangeOf({ shape, type }: Field): Range | undefined {
  return shape.kind === "enum" ? { min: 0, max: shape.names.length - 1 } : RANGES[type];
}

/** The value that a column's number stands for. */
function decode(unit: Unit, { shape }: Field, stored: Node, at: At): Value {
  const { code, setting } = unit;
  if (shape.kind === "bool") return boolean(code.op("truthy", stored));
  if (shape.kind === "enum") {
    const pairs = shape.names.map((name, index) => [index, setting.manifest.name(name)] as const);
    return { kind: "name", node: translate(unit, stored, pairs) };
  }
  if (shape.kind !== "entity") return number(stored);
  return code.exactly(() => {
    const id = safeId(unit, code.op("bitAnd", stored, ID_RANGE.max));
    return number(code.op("select", code.op("eq", referenceTo(unit, id, at), stored), id, 0));
  });
}

/** The number that a column holds after a value is written to it. */
function encode(unit: Unit, { owner, key, field }: NamedField, value: Value, at: At): Node {
  const { code, setting } = unit;
  const { shape, type } = field;
  if (shape.kind === "bool") return code.op("select", demand("boolean", value, at), 1, 0);
  if (shape.kind === "enum") {
    const label = `${owner}.${key}`;
    const name = demand("name", value, at);
    if ("text" in value && value.text !== undefined && !shape.names.includes(value.text)) {
      refuse(at, `in ${label}, ${setting.engine.unknownName("name", value.text, shape.names)}`);
    }
    const stored = translate(
      unit,
      name,
      shape.names.map((one, index) => [setting.manifest.name(one), index]),
    );
    const isKnown = code.op("lt", code.op("ushr", stored, 0), shape.names.length);
    unit.demand(isKnown, at, `${label} is given a name that its enum lacks.`);
    return stored;
  }
  if (shape.kind === "colour" && value.kind === "name") {
    refuse(
      at,
      `it writes a string to ${owner}.${key}. A colour is a number here: use packColour("#ff8800").`,
    );
  }
  const written = demand("number", value, at);
  if (shape.kind === "entity") {
    return code.exactly(() => {
      const reference = referenceTo(unit, safeId(unit, written), at);
      // The dead have the serial 0.
      return code.op("select", code.op("lt", reference, ID_LIMIT), 0, reference);
    });
  }
  const range = RANGES[type];
  if (!range) return type === "f32" ? code.op("fround", written) : written;
  if (type === "i32") return code.op("int32", written);
  if (type === "u32") return code.op("ushr", written, 0);
  if (range.min === 0) return code.op("bitAnd", written, range.max);
  const spareBits = Math.clz32(range.max) - 1;
  return code.op("shr", code.op("shl", written, spareBits), spareBits);
}

function referenceTo(unit: Unit, id: Node, at: At): Node {
  const { code } = unit;
  const serials = columnOf(unit, "column", { owner: "$Alive", key: "serial", field: SERIAL });
  if (!isUniform(id)) unit.noteGather(at, "an entity field");
  return code.op("add", code.op("mul", code.load(serials, id, UINT32), ID_LIMIT), id);
}

/** From one numbering to another. What no pair lists comes out beyond those that they give. */
function translate(
  { code }: Unit,
  node: Node,
  pairs: readonly (readonly [number, number])[],
): Node {
  const shift = pairs[0][1] - pairs[0][0];
  if (pairs.every(([from, to]) => to - from === shift)) return code.op("add", node, shift);
  return pairs.reduce<Node>(
    (others, [from, to]) => code.op("select", code.op("eq", node, from), to, others),
    constant(-1),
  );
}
