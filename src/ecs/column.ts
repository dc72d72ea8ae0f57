import { quote } from "../text/suggest.ts";
import { forEachRun } from "./bitset.ts";
import type { ChangeListener } from "./change-listener.ts";
import { elementProblem, listProblem } from "./check-value.ts";
import { packColour, unpackColour } from "./colour.ts";
import type { Field, NumberArray, NumberType } from "./fields.ts";
import type { ListColumn } from "./list-column.ts";
import type { ListStorage } from "./list-storage.ts";
import { References, referenceTo, targetOf } from "./references.ts";
import type { Strings } from "./strings.ts";
import type { Rows, Table } from "./table.ts";

/** Below this many elements, a loop is done before a call to `fill` has begun. */
const SHORTEST_FILL = 16;
/** Never to be added to. */
const NOBODY: ChangeListener[] = [];

/** What turning values into numbers and back needs from the world. */
export interface Lookups {
  readonly strings: Strings;
  readonly serials: Uint32Array;
  rowsOf(table: Table): Rows;
}

export function isList(column: Column): column is ListStorage {
  return column.field.shape.kind === "list";
}

/** What is the same about one field's column in every world, so that each need not repeat it. */
export class ColumnPlan {
  readonly type: NumberType;
  readonly shape: Field["shape"];
  readonly isArray: boolean;
  readonly width: number;

  constructor(
    readonly label: string,
    readonly key: string,
    readonly field: Field,
  ) {
    this.type = field.type;
    this.shape = field.shape;
    this.isArray = field.length !== undefined;
    this.width = field.length ?? 1;
  }
}

/** One field of one definition in one world: its numbers, and the values that they stand for. */
export class Column {
  /** Undefined for text, whose codes change when the table is compacted. */
  readonly initialCode: number | undefined;
  /** Told of each `set` on an `entity` column. `ChangeTracker` keeps this list. */
  readonly listeners: ChangeListener[];

  constructor(
    private readonly plan: ColumnPlan,
    readonly data: NumberArray,
    private readonly lookups: Lookups,
  ) {
    const { kind } = plan.shape;
    this.listeners = kind === "entity" ? [] : NOBODY;
    if (kind === "entity" || kind === "list") this.initialCode = 0;
    else if (kind !== "text") this.initialCode = this.encode(plan.field.initial);
  }

  /** Such as `Position.x`. */
  get label(): string {
    return this.plan.label;
  }

  get key(): string {
    return this.plan.key;
  }

  get field(): Field {
    return this.plan.field;
  }

  /** Elements per entity. */
  get width(): number {
    return this.plan.width;
  }

  /** The column as systems get it. */
  exposed(): NumberArray | References | ListColumn {
    if (this.plan.shape.kind !== "entity") return this.data;
    return new References(
      this.data as Float64Array,
      this.lookups.serials,
      this.listeners,
      this.width,
    );
  }

  /** `data[index] = code`. One statement that met every type of array would be many times slower. */
  put(index: number, code: number): void {
    const { data } = this;
    const { type } = this.plan;
    if (type === "f32") data[index] = code;
    else if (type === "u32" || type === "u8") data[index] = code;
    else if (type === "i32" || type === "f64") data[index] = code;
    else data[index] = code;
  }

  reset(id: number): void {
    const code = this.initialCode ?? this.encode(this.field.initial);
    const { width } = this.plan;
    if (width === 1) this.put(id, code);
    else this.data.fill(code, id * width, (id + 1) * width);
  }

  /** Gives one entity's value to each of an ascending list. */
  spread(from: number, ids: Uint32Array): void {
    const { data, width } = this;
    if (width > 1) {
      for (const id of ids) data.copyWithin(id * width, from * width, (from + 1) * width);
      return;
    }
    const code = data[from];
    forEachRun(ids, (start, end) => {
      if (end - start >= SHORTEST_FILL) data.fill(code, start, end);
      else for (let id = start; id < end; id++) this.put(id, code);
    });
  }

  read(id: number): unknown {
    if (!this.plan.isArray) return this.decode(this.data[id]);
    const codes = this.data.subarray(id * this.width, (id + 1) * this.width);
    // Frozen, since a write to this copy would otherwise be lost without a word.
    return Object.freeze(Array.from(codes, (code) => this.decode(code)));
  }

  /** A list shorter than its field leaves the rest at the default. */
  write(id: number, value: unknown): void {
    if (!this.plan.isArray) {
      this.put(id, this.encode(value));
      return;
    }
    const problem = listProblem(this.width, value);
    if (problem) throw new Error(`${this.label}: ${problem}`);
    const codes = (value as unknown[]).map((element) => this.encode(element));
    this.reset(id);
    this.data.set(codes, id * this.width);
  }

  encode(value: unknown): number {
    const { shape } = this.plan;
    if (typeof value === "number") {
      if (shape.kind === "number") return value;
      if (shape.kind === "entity") return referenceTo(this.lookups.serials, value);
    } else if (typeof value === "string") {
      if (shape.kind === "text") return this.lookups.strings.codeOf(value);
      if (shape.kind === "colour") return packColour(value);
      if (shape.kind === "row") return this.lookups.rowsOf(shape.table).codeOf(value);
      if (shape.kind === "enum" && shape.names.includes(value)) return shape.names.indexOf(value);
    } else if (typeof value === "boolean" && shape.kind === "bool") return value ? 1 : 0;
    else if (value === null && shape.kind === "row") return 0;
    throw new Error(`${this.label}: ${elementProblem(this.field, value) ?? quote(value)}`);
  }

  decode(code: number): unknown {
    const { shape } = this.plan;
    switch (shape.kind) {
      case "number":
        return code;
      case "bool":
        return code !== 0;
      case "text":
        return this.lookups.strings.list[code];
      case "colour":
        return unpackColour(code);
      case "enum":
        return shape.names[code];
      case "entity":
        return targetOf(this.lookups.serials, code);
      case "row":
        return this.lookups.rowsOf(shape.table).nameOf(code);
    }
  }
}
