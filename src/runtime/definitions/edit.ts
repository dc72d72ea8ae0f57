import { valueProblem } from "../../ecs/check-value.ts";
import { Disabled, isEngineOwn } from "../../ecs/core-components.ts";
import { type Component, type Stored, visibleFields } from "../../ecs/definitions.ts";
import { defineEnum, elementOf, entity, type Field, oneOf, text } from "../../ecs/fields.ts";
import { quote, unknownName } from "../../text/suggest.ts";
import type { World } from "../world.ts";
import type { Command } from "./commands.ts";

const fields = {
  /** `"set"` also adds a component that the entity lacks. */
  change: oneOf(defineEnum(["set", "remove", "destroy"])),
  /** 0 for a resource. */
  entity: entity(),
  /** The name of a component or resource. */
  definition: text(),
  /** Values by field, as JSON text. */
  values: text("{}"),
};

/** A tool's change to the world. Every scene accepts it, so a recording of one replays anywhere. */
export const Edit: Command<typeof fields> = {
  kind: "command",
  name: "$Edit",
  fields,
  refuse(world, { change, entity, definition, values }) {
    const isOfResource = entity === 0 && change === "set";
    if (!isOfResource && !world.alive(entity)) return `entity ${entity} is not alive.`;
    if (change === "destroy") return undefined;
    const { components, resources } = world.scene.catalogue;
    const all: Stored[] = [...(isOfResource ? resources : components).values()];
    const known = all.filter((stored) => !isEngineOwn(stored));
    const stored = known.find(({ name }) => name === definition);
    if (stored) return valuesProblem(world, stored, values);
    const names = known.map(({ name }) => name);
    return unknownName(isOfResource ? "resource" : "component", definition, names);
  },
  run(world, { change, entity, definition, values }) {
    const { components, resources } = world.scene.catalogue;
    const resource = resources.get(definition);
    const component = components.get(definition) as Component;
    if (change === "destroy") world.destroy(entity);
    else if (resource) Object.assign(world.resource(resource), JSON.parse(values));
    // By these calls, behaviours get their hooks.
    else if (component === Disabled) world[change === "set" ? "disable" : "enable"](entity);
    else if (change === "remove") world.remove(entity, component);
    else world.add(entity, component, JSON.parse(values));
  },
};

function valuesProblem(world: World, { name, fields }: Stored, json: string): string | undefined {
  const values = objectIn(json);
  if (!values) return `expected a JSON object of values, not ${quote(json)}.`;
  const keys = visibleFields(fields);
  for (const [key, value] of Object.entries(values)) {
    if (!keys.includes(key)) return `${name}: ${unknownName("field", key, keys)}`;
    const problem =
      valueProblem(fields[key], value) ??
      [value]
        .flat()
        .map((element) => targetProblem(world, elementOf(fields[key]), element))
        .find(Boolean);
    if (problem) return `${name}.${key}: ${problem}`;
  }
  return undefined;
}

function targetProblem(world: World, { shape }: Field, value: unknown): string | undefined {
  if (shape.kind === "entity" && value !== 0 && !world.alive(value as number)) {
    return `entity ${value} is not alive.`;
  }
  if (shape.kind !== "row" || typeof value !== "string") return undefined;
  const rows = world.table(shape.table);
  return rows.has(value) ? undefined : unknownName("row", value, rows.names);
}

function objectIn(json: string): object | undefined {
  try {
    const value = JSON.parse(json);
    return value?.constructor === Object ? value : undefined;
  } catch {
    return undefined;
  }
}
