import { unpackColour } from "../../ecs/colour.ts";
import { elementOf, type Field } from "../../ecs/fields.ts";
import { ID_LIMIT, referenceTo, targetOf } from "../../ecs/references.ts";
import type { Catalogue } from "../../runtime/definitions/catalogue.ts";
import { frozenJson, type JsonObject } from "../../runtime/json.ts";
import { asJson, NO_FIELD } from "../../runtime/state/list.ts";
import type { Timer } from "../../runtime/state/timers.ts";
import { quote } from "../../text/suggest.ts";
import type { ColumnValues } from "../files/column-values.ts";
import { fieldIn } from "../files/read-core-parts.ts";
import { livingIn, type SavedState } from "../files/saved-state.ts";
import type { StoredField } from "../files/schemas.ts";

/**
 * What a save holds of one definition, as a table: a column for each field, and a row for each of a
 * component's entities, a list's items or an event's timers. So one migration serves them all.
 */
export interface Sheet {
  readonly length: number;
  /** For a component, each row's entity. */
  readonly ids?: Uint32Array;
  readonly columns: Map<string, SheetColumn>;
  /** Adds the sheet to the migrated state, under the name that it has ended up with. */
  putBack(name: string, catalogue: Catalogue): void;
}

export interface SheetColumn {
  /** By row, as code reads them. A timer has none for a field that was left at its default. */
  values(): readonly unknown[];
  /** As the file has it, until a migration gives the column other values. */
  readonly stored?: ColumnValues & { readonly field: StoredField | undefined };
}

/** Takes the components, resources, lists and timers out of `saved`, by name. */
export function takeSheets(saved: SavedState): Map<string, Sheet> {
  const serials = serialsOf(saved);
  return new Map([
    ...takeStores(saved, serials),
    ...takeLists(saved),
    ...takeTimers(saved, serials),
  ]);
}

function takeStores(saved: SavedState, serials: Uint32Array): [string, Sheet][] {
  const decode = ({ kind, names }: StoredField, code: number): unknown => {
    if (kind === "bool") return code !== 0;
    if (kind === "colour") return unpackColour(code);
    if (kind === "entity") return targetOf(serials, code);
    if (kind === "text") return saved.strings[code];
    return names ? names[code] : code;
  };
  return saved.stores.splice(0).map((store) => {
    const { length } = store.ids;
    const columns = new Map<string, SheetColumn>();
    for (const stored of store.columns) {
      const { field, elements, lengths } = stored;
      const values = () => {
        let at = 0;
        const next = () => decode(field, elements[at++] as number);
        return Array.from({ length }, (_, row) =>
          !lengths && field.width === 1
            ? next()
            : Array.from({ length: lengths?.[row] ?? field.width }, next),
        );
      };
      columns.set(field.key, { stored, values });
    }
    const putBack = (name: string, catalogue: Catalogue) => {
      const today = catalogue[store.kind === "resource" ? "resources" : "components"].get(name);
      const put = [...columns].map(([key, column]) => {
        const field = describe(key, column, today?.fields[key]) as StoredField;
        return { ...(column.stored ?? flatten(column.values(), field)), field };
      });
      saved.stores.push({ ...store, name, columns: put });
    };
    const ids = store.kind === "component" ? store.ids : undefined;
    return [store.name, { length, ids, columns, putBack }];
  });
}

function takeLists(saved: SavedState): [string, Sheet][] {
  const lists = Object.entries(saved.globals.lists ?? {});
  const described = saved.listFields?.splice(0);
  saved.globals.lists = {};
  return lists.map(([was, list]) => {
    const { length } = Object.values(list)[0] ?? [];
    const columns = new Map<string, SheetColumn>();
    for (const [key, elements] of Object.entries(list)) {
      const stored = { field: fieldIn(described, was, key), elements };
      if (key !== NO_FIELD) columns.set(key, { stored, values: () => elements.map(Number) });
    }
    const putBack = (name: string, { lists }: Catalogue) => {
      const put = [...columns].map(([key, { stored, values }]) => [
        key,
        stored?.elements ?? values().map((value) => listValue(value, `${name}.${key}`)),
      ]);
      const list = Object.fromEntries([[NO_FIELD, new Array(length).fill(0)], ...put]);
      saved.globals.lists = { ...saved.globals.lists, [name]: list };
      saved.listFields?.push({ name, fields: describeAll(columns, lists.get(name)?.fields) });
    };
    return [was, { length, columns, putBack }];
  });
}

function takeTimers(saved: SavedState, serials: Uint32Array): [string, Sheet][] {
  const { pending } = saved.globals.timers;
  const described = saved.eventFields?.splice(0);
  const byEvent = new Map<string, Timer[]>();
  for (const timer of pending.splice(0)) {
    if (!byEvent.get(timer.event)?.push(timer)) byEvent.set(timer.event, [timer]);
  }
  const isLiving = (value: unknown) =>
    typeof value === "number" && value >= ID_LIMIT && targetOf(serials, value) !== 0;
  return [...byEvent].map(([was, timers]) => {
    const columns = new Map<string, SheetColumn>();
    for (const key of new Set(timers.flatMap(({ values }) => Object.keys(values)))) {
      const field = fieldIn(described, was, key);
      const elements = timers.map(({ values }) => values[key]);
      // A file that does not describe its events shows an entity only by its reference.
      const isEntity = field
        ? field.kind === "entity"
        : (elements as unknown[]).flat().some(isLiving);
      const toId = (element: unknown) => targetOf(serials, element as number);
      const values = () => (isEntity ? mapElements(elements, toId) : elements);
      columns.set(key, { stored: { field, elements }, values });
    }
    const putBack = (event: string, { events }: Catalogue) => {
      const fields = events.get(event)?.fields;
      const toReference = (id: unknown) => (typeof id === "number" ? referenceTo(serials, id) : id);
      const put = [...columns].map(([key, { stored, values }]) => {
        if (stored) return [key, stored.elements] as const;
        const isEntity = fields?.[key]?.shape?.kind === "entity";
        return [key, isEntity ? mapElements(values(), toReference) : values()] as const;
      });
      timers.forEach((timer, row) => {
        const values = Object.fromEntries(put.map(([key, elements]) => [key, elements[row]]));
        pending.push({
          ...timer,
          event,
          values: frozenJson(values, `A timer's ${event}`) as JsonObject,
        });
      });
      saved.eventFields?.push({ name: event, fields: describeAll(columns, fields) });
    };
    return [was, { length: timers.length, columns, putBack }];
  });
}

/** Applies `map` to each value, or to each element of one that is an array. */
export function mapElements(
  values: readonly unknown[],
  map: (element: unknown) => unknown,
): unknown[] {
  return values.map((value) => {
    if (value === undefined) return value;
    return Array.isArray(value) ? value.map((element) => map(element)) : map(value);
  });
}

function describe(
  key: string,
  { stored, values }: SheetColumn,
  today: Field | undefined,
): StoredField | undefined {
  if (stored) return stored.field && { ...stored.field, key };
  const widest = (most: number, value: unknown) =>
    Math.max(most, Array.isArray(value) ? value.length : 1);
  return describeMigrated(key, values().reduce(widest, 1), today);
}

/** What a migration gave is taken for today's kind of value, and each is checked as it is read. */
export function describeMigrated(
  key: string,
  width: number,
  today: Field | undefined,
): StoredField {
  // Rounding what was just worked out is no loss to report.
  const element = today?.shape && elementOf(today);
  const type = element?.type === "f32" ? "f32" : "f64";
  const isList = today?.shape?.kind === "list";
  return { key, kind: element?.shape.kind ?? "number", type, width, names: [], isList };
}

function describeAll(
  columns: Sheet["columns"],
  today: Readonly<Record<string, Field>> = {},
): StoredField[] {
  return [...columns].flatMap(([key, column]) => describe(key, column, today[key]) ?? []);
}

function flatten(values: readonly unknown[], { width, isList }: StoredField): ColumnValues {
  const rows = values.map((value) => (Array.isArray(value) ? value : [value]));
  if (isList)
    return { lengths: Uint32Array.from(rows, (row) => row.length), elements: rows.flat() };
  return { elements: rows.flatMap((row) => Array.from({ length: width }, (_, at) => row[at])) };
}

function listValue(value: unknown, label: string): number | string {
  if (typeof value === "number") return asJson(value);
  throw new Error(`${label} holds a number or an entity, not ${quote(value)}.`);
}

function serialsOf(saved: SavedState): Uint32Array {
  const living = livingIn(saved);
  const serials = new Uint32Array((living?.endWord ?? 1) * 32);
  living?.ids.forEach((id, row) => {
    serials[id] = Number(living.columns[0]?.elements[row]);
  });
  return serials;
}
