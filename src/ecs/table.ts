import type { $ZodType, output } from "zod/v4/core";
import { unknownName } from "../text/suggest.ts";
import type { PresentationOption } from "./definitions.ts";

/** Nested read-only data that a scene supplies, as named rows of one shape. */
export interface Table<Schema extends $ZodType = $ZodType, Name extends string = string>
  extends PresentationOption {
  readonly kind: "table";
  readonly name: Name;
  readonly row: Schema;
  readonly topLevel: boolean;
}

export interface TableOptions extends PresentationOption {
  /** The scene writes the rows under a key of their own instead of under `"tables"`. */
  readonly topLevel?: boolean;
}

/** `row` is a schema made with `z`, such as `z.object({ cost: z.int() })`. It takes and gives JSON data. */
export function defineTable<const Name extends string, Schema extends $ZodType>(
  name: Name,
  row: Schema,
  { topLevel = false, presentation = false }: TableOptions = {},
): Table<Schema, Name> {
  return { kind: "table", name, row, topLevel, presentation };
}

/** The type of one row of a table: `RowOf<typeof Moves>`. */
export type RowOf<T extends Table> = output<T["row"]>;

/** One scene's rows of a table. A `row` column holds their codes, which count from 1; 0 is none. */
export class Rows<Row = unknown> {
  readonly names: readonly string[];
  readonly #table: string;
  readonly #rows: readonly Row[];
  readonly #codes: ReadonlyMap<string, number>;

  /** @internal */
  constructor(table: string, rows: ReadonlyMap<string, Row>) {
    this.#table = table;
    this.names = [...rows.keys()];
    this.#rows = [...rows.values()];
    this.#codes = new Map(this.names.map((name, index) => [name, index + 1]));
  }

  has(name: string): boolean {
    return this.#codes.has(name);
  }

  get(name: string): Row {
    return this.at(this.codeOf(name));
  }

  at(code: number): Row {
    if (code < 1 || code > this.#rows.length) {
      throw new Error(`The table "${this.#table}" has no row with the code ${code}.`);
    }
    return this.#rows[code - 1];
  }

  codeOf(name: string): number {
    const code = this.#codes.get(name);
    if (code !== undefined) return code;
    throw new Error(`Table "${this.#table}": ${unknownName("row", name, this.names)}`);
  }

  nameOf(code: number): string | null {
    return this.names[code - 1] ?? null;
  }
}
