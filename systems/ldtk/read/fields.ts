import { type Component, elementOf, type Field } from "tickloom";
import * as z from "zod/mini";
import { type Part, settle } from "../../maps/files.ts";
import type { Point, Property } from "../../maps/model.ts";
import { type FieldData, pointFormat, referenceFormat, tileRectFormat } from "./format.ts";
import { loosely, plain, type Reading } from "./reading.ts";

/** Whose fields are being read. */
export interface Owner {
  /** Those of its prefab. */
  readonly components: readonly Component[];
  /** Where on the map the middle of one of its layer's cells is. */
  middleOf(column: number, row: number): Point;
}

/** A component's field, and the name of the property that sets it. */
interface Target {
  readonly name: string;
  readonly field: Field;
}

/** Turns the fields of an entity or a level into properties, named as components name them. */
export async function readFields(
  reading: Reading,
  fields: readonly FieldData[],
  holder: Part,
  owner: Owner,
): Promise<Map<string, Property>> {
  const properties = new Map<string, Property>();
  for (const [index, { __identifier: name, __type }] of fields.entries()) {
    const part = holder.at("fieldInstances", index, "__value");
    const type = /^Array<(.*)>$/.exec(__type)?.[1] ?? __type;
    const isList = type !== __type;
    const isUnset = part.value === null || part.value === undefined;
    const items = isUnset
      ? []
      : isList
        ? part.as(z.array(z.unknown())).map((_, at) => part.at(at))
        : [part];
    const target = targetOf(reading, name, owner);

    if (type === "Point") {
      const points = items
        .filter(({ value }) => value !== null)
        .map((item) => pointOf(reading, item, owner));
      const found = pointProperties(reading, name, owner, points, isList, target);
      for (const [key, value] of found) properties.set(key, plain(value, part.place));
    } else if (isUnset) {
      // The prefab's value stands.
      if (!target) properties.set(name, plain(null, part.place));
    } else {
      const field = target && elementOf(target.field);
      const values = await settle(items.map((item) => propertyOf(reading, type, item, field)));
      const list: Property = { type: "list", value: values, place: part.place };
      properties.set(target?.name ?? name, isList ? list : values[0]);
    }
  }
  return properties;
}

/** `Health_points` means `Health.points`, since an identifier cannot hold a dot. */
function targetOf(
  { scene }: Reading,
  identifier: string,
  { components }: Owner,
): Target | undefined {
  const [prefix, ...rest] = identifier.split("_");
  const named = scene.components.get(prefix);
  const key = named && keyOf(named, rest.join("_"));
  if (named && key) return { name: `${prefix}.${key}`, field: named.fields[key] };
  for (const component of components) {
    const key = keyOf(component, identifier);
    if (key) return { name: key, field: component.fields[key] };
  }
  return undefined;
}

function keyOf({ fields }: Component, identifier: string): string | undefined {
  const keys = Object.keys(fields).filter((key) => !fields[key].hidden);
  return spelt(identifier, keys);
}

function spelt(identifier: string, names: readonly string[]): string | undefined {
  if (names.includes(identifier)) return identifier;
  return names.find((name) => loosely(name) === loosely(identifier));
}

async function propertyOf(
  reading: Reading,
  type: string,
  part: Part,
  field: Field | undefined,
): Promise<Property> {
  const { value, place } = part;
  const shape = field?.shape;
  if (value === null) {
    const canBeNone = !shape || shape.kind === "entity" || shape.kind === "row";
    return plain(canBeNone ? null : field?.initial, place);
  }
  if (type === "EntityRef") return referenceOf(reading, part, field);
  if (type === "Tile") {
    const tile = await reading.tilesets.tile(part.as(tileRectFormat), place);
    return tile ? { type: "tile", value: tile, place } : plain(null, place);
  }
  if (type === "FilePath")
    return plain(reading.scene.resolve(part.as(z.string()), reading.project.part.file), place);
  const isChoice = shape?.kind === "enum" && typeof value === "string";
  return plain(isChoice ? (spelt(value, shape.names) ?? value) : value, place);
}

/** An entity field can hold only what is loaded. An address, for `travelTo`, reaches any level. */
function referenceOf(reading: Reading, part: Part, field: Field | undefined): Property {
  const { entityIid, levelIid } = part.as(referenceFormat);
  const { place } = part;
  const level = reading.levelsByIid.get(levelIid);
  // The editor calls it a lost reference, and saves it. No loaded entity has its iid.
  if (!level) return { type: "object", value: entityIid, place };
  const kind = field?.shape.kind;
  if (reading.levels.has(level) && kind !== "text")
    return { type: "object", value: entityIid, place };
  return plain(kind !== "entity" ? `${level.name}#${entityIid}` : null, place);
}

interface Spot extends Point {
  readonly column: number;
  readonly row: number;
}

function pointOf(reading: Reading, part: Part, owner: Owner): Spot {
  const { cx, cy } = part.as(pointFormat);
  const middle = owner.middleOf(cx, cy);
  const { cellSize, area } = reading;
  return {
    ...reading.position(middle),
    column: Math.floor(middle.x / cellSize) - Math.floor(area.x / cellSize),
    row: Math.floor(middle.y / cellSize) - Math.floor(area.y / cellSize),
  };
}

/** `home` sets `homeX` and `homeY`, or `homeColumn` and `homeRow`, or one list of x and y in turn. */
function pointProperties(
  reading: Reading,
  name: string,
  owner: Owner,
  points: readonly Spot[],
  isList: boolean,
  whole: Target | undefined,
): [name: string, value: unknown][] {
  const parts = (["x", "y", "column", "row"] as const).flatMap((axis) => {
    const target = targetOf(reading, `${name}_${axis}`, owner);
    return target ? [{ target, values: points.map((point) => point[axis]) }] : [];
  });
  if (!isList && points.length === 0) return whole || parts.length > 0 ? [] : [[name, null]];
  if (parts.length > 0)
    return parts.map(({ target, values }) => [target.name, isList ? values : values[0]]);
  if (whole) return [[whole.name, points.flatMap(({ x, y }) => [x, y])]];
  const kept = points.map((point) => (reading.settings.grid ? point : { x: point.x, y: point.y }));
  return [[name, isList ? kept : kept[0]]];
}
