import { type Component, elementOf, type Field, unknownName } from "tickloom";
import type { Properties, Property } from "../model.ts";
import { frameOf } from "./art.ts";
import type { Components, Conversion, Values } from "./conversion.ts";
import { choiceOf, fits } from "./fits.ts";

export interface Assignment {
  readonly components: Components;
  /** The properties that set no field. */
  readonly kept: Values;
  /** The same, as they were written. */
  readonly left: Properties;
}

/** The importer's own: whether tiles and plain objects block the way. */
const SOLID = "solid";

export function withoutSolidity(properties: Properties): Properties {
  return new Map([...properties].filter(([name, { value }]) => !isSolidity(name, value)));
}

function isSolidity(name: string, value: unknown): boolean {
  return name === SOLID && typeof value === "boolean";
}

export function solidityOf({ settings }: Conversion, properties: Properties): boolean | undefined {
  const { value, place } = properties.get(SOLID) ?? {};
  if (value === undefined || typeof value === "boolean") return value;
  if (settings.unknown === "keep") return undefined;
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
  const left = new Map<string, Property>();

  function set(component: Component, key: string, property: Property): void {
    const field = Object.hasOwn(component.fields, key) ? component.fields[key] : undefined;
    if (!field || !(refuses || fits(conversion, field, property))) {
      const problem = unknownName(
        `field of ${component.name},`,
        key,
        Object.keys(component.fields),
      );
      keep(`${component.name}.${key}`, property, problem);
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
    left.set(name, property);
  }

  for (const [name, property] of properties) {
    const { type, value } = property;
    const [, prefix, key] = /^([A-Z]\w*)\.(\w+)$/.exec(name) ?? [];
    const component = known.get(prefix ?? name);
    const named = owners.filter(({ fields }) => Object.hasOwn(fields, name));
    // A map that was made for another engine may use the name of a field for something else.
    const holders = named.filter(
      ({ fields }) => refuses || fits(conversion, fields[name], property),
    );
    if (holders.length === 0 && (refuses ? name === SOLID : isSolidity(name, value))) continue;
    if (component && key) set(component, key, property);
    else if (component && typeof value === "boolean") {
      if (value) components[name] ??= {};
    } else if (component && type === "class") {
      components[name] ??= {};
      for (const [member, part] of value) set(component, member, part);
    } else if (prefix) keep(name, property, unknownName("component", prefix, known.keys()));
    else if (holders.length === 1) set(holders[0], name, property);
    else if (holders.length > 1) {
      const choices = holders.map((holder) => `"${holder.name}.${name}"`).join(" or ");
      keep(
        name,
        property,
        `${JSON.stringify(name)} could mean ${choices}. Rename it to one of them.`,
      );
    } else {
      const fields = new Set(owners.flatMap(({ fields }) => Object.keys(fields)));
      keep(
        name,
        property,
        strict || named.length > 0
          ? `a property sets a field of its prefab: ${unknownName("field", name, fields)}`
          : undefined,
      );
    }
  }
  return { components, kept: dataOf(conversion, left), left };
}

/** Properties as plain data, in which an object is its entity's name. */
export function dataOf(conversion: Conversion, properties: Properties): Values {
  return Object.fromEntries(
    [...properties].map(([name, property]) => [name, plainValue(conversion, property)]),
  );
}

function plainValue(conversion: Conversion, property: Property): unknown {
  const { type, value, place } = property;
  // Tiled writes every colour with its alpha, and other text seldom looks like that.
  if (type === "untyped" && /^#[0-9a-f]{8}$/.test(String(value))) return property.asColour;
  if (type === "object") return conversion.reference(value, place);
  if (type === "tile") return frameOf(conversion, value);
  if (type === "list") return value.map((item) => plainValue(conversion, item));
  return type === "class" ? dataOf(conversion, value) : value;
}

function valueFor(conversion: Conversion, field: Field, property: Property): unknown {
  const { kind } = elementOf(field).shape;
  if (property.type === "list")
    return property.value.map((item) => valueFor(conversion, field, item));
  if (property.type === "untyped" && (kind === "colour" || kind === "text"))
    return kind === "colour" ? property.asColour : property.value;
  if (kind === "enum") return choiceOf(property);
  if (
    kind === "entity" &&
    typeof property.value === "string" &&
    property.value !== "" &&
    property.type !== "object"
  )
    return conversion.entityName(property.value);
  const value = plainValue(conversion, property);
  if (kind === "entity" && typeof value === "number")
    return conversion.reference(value, property.place);
  return (kind === "row" || kind === "entity") && value === "" ? null : value;
}
