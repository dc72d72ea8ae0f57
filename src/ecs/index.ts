/** Query terms: `Not(A)` matches entities without `A`, and `Or(A, B)` those with either. */
export { Not, Or } from "bitecs";
export type { IdRange } from "./bitset.ts";
export type { Changes } from "./changes.ts";
export { valueProblem } from "./check-value.ts";
export { mixColours, packColour, unpackColour } from "./colour.ts";
export { ColumnCopy } from "./column-copy.ts";
export { Disabled, Name } from "./core-components.ts";
export type {
  Component,
  ComponentValues,
  DefinedComponent,
  NoFields,
  PresentationOption,
  Resource,
} from "./definitions.ts";
export { defineComponent, defineResource } from "./definitions.ts";
export type {
  Columns,
  Enum,
  Field,
  FieldShape,
  Fields,
  NumberType,
  Values,
  Written,
} from "./fields.ts";
export {
  array,
  bool,
  colour,
  defineEnum,
  elementOf,
  entity,
  f32,
  f64,
  i8,
  i16,
  i32,
  oneOf,
  row,
  text,
  u8,
  u16,
  u32,
} from "./fields.ts";
export type { ListColumn } from "./list-column.ts";
export { type ListFieldOptions, list } from "./list-field.ts";
export type { QueryTerm } from "./queries.ts";
export type { References } from "./references.ts";
export { defineTable, type RowOf, type Rows, type Table } from "./table.ts";
export type { TrackedFields, ValueChanges } from "./value-changes.ts";
export type { IdList, Recipe } from "./world.ts";
