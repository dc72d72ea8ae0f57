import { type Component, elementOf, type Field, unknownName } from "tickloom";
import type { Properties, Property } from "../model.ts";
import { frameOf } from "./art.ts";
import type { Components, Conversion, Values } from "./conversion.ts";

export interface Assignment {
  readonly components: Components;
  /** The properties that set no field. */
  readonly kept: Values;
}

/** The importer's own: whether tiles and plain objects block the way. */
const SOLID = "solid";

export function solidityOf(properties: Properties): boolean | undefined {
  const { value, place } = properties.get(SOLID) ?? {};
  if (value === undefined || typeof value === "boolean") return value;
  return place?.report(`"${SOLID}" must be a bool property, not ${JSON.stringify(value)}.`);
}

/**
 * Turns properties into fields. `Health.points` names its component, and so does a property of a
 * custom class. A bare `points` is looked for among `owners`, and if `strict` it must be there.
 */
export function assignFields(
  conversion: Conversion,
  properties: Properties,
  owners: readonly Component[],
  strict: boolean,
): Assignment {
  const known = conversion.scene.components;
  const refuses = conversion.settings.unknown === "refuse";
  const components: Components = {};
  const kept = new Map<string, unknown>();

  function set(component: Component, key: string, property: Property): void {
    const field = Object.hasOwn(component.fields, key) ? component.fields[key] : undefined;
    if (!field) {
      property.place.report(
        unknownName(`field of ${component.name},`, key, Object.keys(component.fields)),
      );
      return;
    }
    const isUnsetColour = field.shape.kind === "colour" && property.value === "";
    if (!isUnsetColour)
      components[component.name] = {
        ...components[component.name],
        [key]: valueFor(conversion, field, property),
      };
  }

  function keep(name: string, property: Property, problem: string | undefined): void {
    const advice = `Or write "unknown": "keep" beside "${conversion.format.fileOption}".`;
    if (problem && refuses) property.place.report(`${problem} ${advice}`);
    else if (problem) conversion.note({ kind: "property", name });
    kept.set(name, plainValue(conversion, property));
  }

  for (const [name, property] of properties) {
    const { type, value, place } = property;
    const [, prefix, key] = /^([A-Z]\w*)\.(\w+)$/.exec(name) ?? [];
    const component = known.get(prefix ?? name);
    const holders = owners.filter(({ fields }) => Object.hasOwn(fields, name));
    if (name === SOLID && holders.length === 0) continue;
    if (component && key) set(component, key, property);
    else if (component && typeof value === "boolean") {
      if (value) components[name] ??= {};
    } else if (component && type === "class") {
      components[name] ??= {};
      for (const [member, part] of value) set(component, member, part);
    } else if (prefix) keep(name, property, unknownName("component", prefix, known.keys()));
    else if (holders.length === 1) set(holders[0], name, property);
    else if (holders.length > 1) {
      place.report(
        `${JSON.stringify(name)} could mean ${holders.map((holder) => `"${holder.name}.${name}"`).join(" or ")}. Rename it to one of them.`,
      );
    } else {
      const fields = new Set(owners.flatMap(({ fields }) => Object.keys(fields)));
      keep(
        name,
        property,
        strict
          ? `a property sets a field of its prefab: ${unknownName("field", name, fields)}`
          : undefined,
      );
    }
  }
  return { components, kept: Object.fromEntries(kept) };
}

/** Properties as plain data, in which an object is its entity's name. */
export function dataOf(conversion: Conversion, properties: Properties): Values {
  return Object.fromEntries(
    [...properties].map(([name, property]) => [name, plainValue(conversion, property)]),
  );
}

function plainValue(conversion: Conversion, { type, value, place }: Property): unknown {
  if (type === "object") return conversion.reference(value, place);
  if (type === "tile") return frameOf(conversion, value);
  if (type === "list") return value.map((item) => plainValue(conversion, item));
  return type === "class" ? dataOf(conversion, value) : value;
}

function valueFor(conversion: Conversion, field: Field, property: Property): unknown {
  const { kind } = elementOf(field).shape;
  if (property.type === "list")
    return property.value.map((item) => valueFor(conversion, field, item));
  if (kind === "colour" && property.type === "untyped") return property.asColour;
  const value = plainValue(conversion, property);
  if (kind === "entity" && typeof value === "number")
    return conversion.reference(value, property.place);
  return (kind === "row" || kind === "entity") && value === "" ? null : value;
}
