import { fillerOf, type WrittenValues } from "../ecs/blueprint.ts";
import { Column, ColumnPlan, type Lookups } from "../ecs/column.ts";
import { ARRAY_TYPES, type Fields } from "../ecs/fields.ts";
import type { Random } from "../math/random.ts";
import { unknownName } from "../text/suggest.ts";

export type PairValue = number | string | boolean | null;

/** Never changed once it is made, so pairs may share one. */
export type PairValues = Readonly<Record<string, PairValue>>;

const SINGLE_VALUES: readonly string[] = ["number", "bool", "text", "colour", "enum", "row"];

export function demandPairFields(relation: string, fields: Fields): void {
  for (const [key, { shape, length }] of Object.entries(fields)) {
    if (length === undefined && SINGLE_VALUES.includes(shape.kind)) continue;
    throw new Error(
      `${relation}.${key}: a pair's field is a single value, and no array, list or entity. Keep such data in a component.`,
    );
  }
}

/** Passes each value through a column of one, so that it is checked and rounded as a component's is. */
export class PairFields {
  readonly defaults: PairValues;
  readonly #columns = new Map<string, Column>();

  constructor(
    private readonly relation: string,
    readonly definitions: Fields,
    lookups: Lookups,
  ) {
    const defaults: Record<string, PairValue> = {};
    for (const [key, field] of Object.entries(definitions)) {
      const cell = new ARRAY_TYPES[field.type](1);
      const plan = new ColumnPlan(`${relation}.${key}`, key, field);
      this.#columns.set(key, new Column(plan, cell, lookups));
      defaults[key] = this.held(key, field.initial);
    }
    this.defaults = defaults;
  }

  /** `value` as the field would hold it. */
  held(key: string, value: unknown): PairValue {
    const column = this.#column(key);
    // Text needs no code, and so takes no room among the world's strings.
    if (column.field.shape.kind === "text" && typeof value === "string") return value;
    column.write(0, value);
    return column.read(0) as PairValue;
  }

  changed(values: PairValues, changes: object | undefined): PairValues {
    if (changes === undefined) return values;
    const result = { ...values };
    for (const [key, value] of Object.entries(changes)) {
      if (value !== undefined) result[key] = this.held(key, value);
    }
    return result;
  }

  /** A scene's values with their draws made, for the `nth` entity of an entry. */
  drawn(written: WrittenValues, random: Random, nth: number): PairValues {
    let values = this.defaults;
    for (const [key, column] of this.#columns) {
      if (!Object.hasOwn(written, key)) continue;
      const each = (written[key] as { each?: unknown[] } | null)?.each;
      fillerOf(column, 0, each ? each[nth] : written[key])(0, 1, { random, idOf: () => 0 });
      values = { ...values, [key]: column.read(0) as PairValue };
    }
    return values;
  }

  #column(key: string): Column {
    const column = this.#columns.get(key);
    if (column) return column;
    throw new Error(`${this.relation}: ${unknownName("field", key, this.#columns.keys())}`);
  }
}
