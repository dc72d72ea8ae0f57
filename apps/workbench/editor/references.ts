// The places where a scene names something that its schema cannot list, such as an event or a frame.
import type { JSONPath } from "jsonc-parser";
import { elementOf, type Field, type Fields, type Scene, type Table } from "tickloom";
import { Clips, Frames, Images } from "tickloom/components/graphics";
import { isOrdered } from "../../../systems/layers/sort-field.ts";
import { switchesIn } from "../../../systems/post-processing/passes-key.ts";
import { canTween } from "../../../systems/tweens/plan.ts";
import type { Schema } from "./schema.ts";

/** Gives the value that the text has at a path. */
export type Written = (path: JSONPath) => unknown;

type Owners = Iterable<{ readonly name: string; readonly fields: Fields }>;

/** The keys under which a field's value is drawn from several. */
const DRAWS = ["pick", "each"];
/** The tables whose rows have an `"on"`. */
const CUED = ["particles", "effects", "shakes"];

/** What the value at `path` may name, as a schema. It is empty where a value names nothing. */
export function referencesAt(path: JSONPath, scene: Scene, written: Written): Schema {
  const { components, resources, events } = scene.catalogue;
  const keys = path.filter((step) => typeof step === "string");
  const [top, row, ...inRow] = keys[0] === "tables" ? keys.slice(1) : keys;
  if (top === "tweens") return inTween(inRow[0] === "steps" ? inRow.slice(1) : inRow, scene);
  if (CUED.includes(top) && inRow[0] === "on") {
    const cue = inRow.length > 1 ? path.slice(0, path.indexOf(inRow[1], 3)) : path;
    const event = events.get(String(written([...cue, "event"])));
    return inCue(inRow.slice(1), event?.fields ?? {}, scene);
  }
  if (top === "sounds") {
    return row === undefined
      ? keysOf(events.keys(), () => ({}))
      : inCue(inRow, events.get(row)?.fields ?? {}, scene, {});
  }
  if (top === "particles" && inRow[0] === "frames") return rowsOf(Frames, scene);
  if (top === "particles" && inRow[0] === "clip") return rowsOf(Clips, scene);
  if (top === "layers" && inRow[0] === "sortBy") {
    return { enum: ["y", ...dottedFields(components.values(), isOrdered)] };
  }
  if (top === "postProcessing" && row === "while") {
    return { enum: [...switchesIn(scene.catalogue).keys()] };
  }
  if (top === "postProcessing" && inRow[0] === "lookup") return rowsOf(Images, scene);
  if (top === "normalMaps" && row === undefined) {
    return keysOf(namesIn(Images, scene), () => ({ type: "string" }));
  }

  const fieldAt = ([group, owner, key]: string[]) =>
    (group === "resources" ? resources : components).get(owner)?.fields[key];
  const isDrawn = DRAWS.includes(keys.at(-1) ?? "");
  const field = fieldAt(keys.slice(-3)) ?? (isDrawn ? fieldAt(keys.slice(-4)) : undefined);
  if (field?.shape) return namesFor(field, scene);
  const isPrefab = ["prefab", "extends"].includes(keys.at(-1) ?? "") || keys.at(-2) === "legend";
  return isPrefab ? { enum: Object.keys(scene.data.prefabs ?? {}) } : {};
}

function inTween([key, owner, field]: readonly string[], { catalogue }: Scene): Schema {
  if (key === "emit") return { enum: [...catalogue.events.keys()] };
  if (!["to", "from", "by"].includes(key) || field !== undefined) return {};
  const moves = (it: Field) => canTween(it) && (key !== "by" || it.shape.kind === "number");
  const owners = new Map([...catalogue.resources, ...catalogue.components] as [
    string,
    { fields: Fields },
  ][]);
  const fieldsOf = (name: string) => owners.get(name)?.fields ?? {};
  if (owner !== undefined) {
    const fields = fieldsOf(owner);
    return keysOf(fieldsThat(fields, moves), (name) => typeOf(fields[name]));
  }
  const movable = [...owners.keys()].filter((name) => fieldsThat(fieldsOf(name), moves).length > 0);
  return keysOf(movable, () => ({ type: "object" }));
}

/** In an `"on"` or a sound, for an event with these fields. `whole` is what the cue itself may be. */
function inCue(
  [key, field]: readonly string[],
  fields: Fields,
  scene: Scene,
  whole: Schema = { enum: [...scene.catalogue.events.keys()] },
): Schema {
  const ofKind = (kind: string) => ({ enum: fieldsThat(fields, (it) => it.shape.kind === kind) });
  if (key === undefined || key === "event") return whole;
  if (key === "at") return ofKind("entity");
  if (key === "transposeBy") return ofKind("number");
  if (key === "entity") return { enum: entityNames(scene) };
  if (key !== "when") return {};
  if (field === undefined) return keysOf(Object.keys(fields), () => ({}));
  const shape = fields[field]?.shape;
  if (shape?.kind === "bool") return { type: "boolean" };
  if (shape?.kind === "enum") return { enum: shape.names };
  return shape?.kind === "row" ? rowsOf(shape.table, scene) : {};
}

function namesFor(field: Field, scene: Scene): Schema {
  const { shape } = elementOf(field);
  if (shape.kind === "entity") return { enum: entityNames(scene) };
  return shape.kind === "row" ? rowsOf(shape.table, scene) : {};
}

function typeOf({ shape, length }: Field): Schema {
  if (length !== undefined) return { type: "array" };
  return { type: shape.kind === "colour" ? "string" : "number" };
}

function keysOf(names: Iterable<string>, schemaOf: (name: string) => Schema): Schema {
  return { properties: Object.fromEntries(Array.from(names, (name) => [name, schemaOf(name)])) };
}

function fieldsThat(fields: Fields, fits: (field: Field) => boolean): string[] {
  return Object.keys(fields).filter((key) => !fields[key].hidden && fits(fields[key]));
}

/** Such as `Card.rank`. */
function dottedFields(owners: Owners, fits: (field: Field) => boolean): string[] {
  return [...owners].flatMap(({ name, fields }) =>
    fieldsThat(fields, fits).map((key) => `${name}.${key}`),
  );
}

function rowsOf(table: Table, scene: Scene): Schema {
  return { enum: namesIn(table, scene) };
}

function namesIn({ name }: Table, { data }: Scene): string[] {
  return Object.keys(data.tables?.[name] ?? {});
}

function entityNames({ data }: Scene): string[] {
  return data.entities.flatMap(({ name }) => name ?? []);
}
