// Events and structural changes. They are calls to the engine, which only the scalar body makes.
import type { Field } from "tickloom";
import { type Argument, type Effect, ID } from "../ir/ir.ts";
import { type At, refuse } from "../refusal.ts";
import { memberOf } from "./members.ts";
import type { Unit } from "./unit.ts";
import {
  type Callable,
  callable,
  type Definition,
  demand,
  describe,
  isRecord,
  NOTHING,
  type Scalar,
  scalarOf,
  type Value,
} from "./values.ts";

export function effectsOf(unit: Unit): Record<string, Callable> {
  const effect = (
    method: Effect["method"],
    argumentsOf: (args: readonly Value[], at: At) => Argument[],
  ) =>
    callable((args, at) => {
      unit.defer(at, method, { method, args: argumentsOf(args, at) });
      return NOTHING;
    });

  /** An id, or this entity's if there is none, and then the rest. */
  function aimed(args: readonly Value[], at: At): [Argument, ...Value[]] {
    const hasId = args.length > 0 && args[0].kind !== "component";
    return [
      { kind: "node", node: hasId ? demand("number", args[0], at) : ID },
      ...args.slice(Number(hasId)),
    ];
  }

  function withValues(
    kind: "event" | "component",
    [first, values]: readonly Value[],
    at: At,
  ): Argument[] {
    const definition = demandDefinition(kind, first, at);
    return [
      { kind, name: definition.name },
      ...(values ? [valuesFor(unit, definition, values, at)] : []),
    ];
  }

  function part(value: Value, at: At): Argument {
    const scalar = scalarOf(value);
    if (scalar?.kind === "name") return argumentOf(scalar);
    const component = demandDefinition("component", value, at);
    const { name, values } = component;
    return { kind: "component", name, values: values && valuesFor(unit, component, values, at) };
  }

  return {
    emit: effect("emit", (args, at) => withValues("event", args, at)),
    spawn: effect("spawn", (args, at) => args.map((value) => part(value, at))),
    despawn: effect("despawn", (args, at) => [aimed(args, at)[0]]),
    add: effect("add", (args, at) => {
      const [id, ...rest] = aimed(args, at);
      return [id, ...withValues("component", rest, at)];
    }),
    remove: effect("remove", (args, at) => {
      const [id, component] = aimed(args, at);
      return [id, ...withValues("component", [component], at)];
    }),
  };
}

export function demandDefinition(
  kind: "event" | "component",
  value: Value = NOTHING,
  at: At,
): Definition {
  if (value.kind === kind) return value;
  return refuse(
    at,
    `it passes ${describe(value)} where ${describe({ kind })} is needed. Pass the definition itself.`,
  );
}

function valuesFor(unit: Unit, { name, fields }: Definition, record: Value, at: At): Argument {
  if (!isRecord(record)) {
    refuse(at, `it gives ${name} ${describe(record)}. Give it a record of its fields.`);
  }
  const entries = record.keys.map((key) => {
    const field =
      fields[key] ??
      refuse(
        at,
        `in ${name}, ${unit.setting.engine.unknownName("field", key, Object.keys(fields))}`,
      );
    if (field.shape.kind === "list") {
      refuse(at, `it gives ${name}.${key}, a list field. Fill it in a watcher.`);
    }
    const value = memberOf(unit, record, key, at).get(at);
    const scalar = scalarOf(value);
    if (!scalar || field.length !== undefined || !kindsFor(field).includes(scalar.kind)) {
      const advice =
        field.length === undefined
          ? `Give it ${describe({ kind: kindsFor(field)[0] })}.`
          : "Fill an array field in a watcher.";
      refuse(at, `it gives ${name}.${key} ${describe(value)}. ${advice}`);
    }
    return [key, argumentOf(scalar)] as const;
  });
  return { kind: "values", values: new Map(entries) };
}

function kindsFor({ shape: { kind } }: Field): Scalar["kind"][] {
  if (kind === "colour") return ["number", "name"];
  return kind === "bool"
    ? ["boolean"]
    : kind === "number" || kind === "entity"
      ? ["number"]
      : ["name"];
}

function argumentOf({ kind, node, text }: Scalar): Argument {
  if (text !== undefined) return { kind: "text", text };
  return { kind: kind === "name" ? "name" : "node", node };
}
