import { type Column, isList } from "../../ecs/column.ts";
import { ARRAY_TYPES, type NumberArray, type NumberType } from "../../ecs/fields.ts";
import type { ListStorage } from "../../ecs/list-storage.ts";
import { bytesOf } from "../snapshot.ts";
import type { Conversion } from "./conversion.ts";
import type { StoredField } from "./schemas.ts";

/** One field of all a store's members, as a file holds it. */
export interface ColumnValues {
  /** For a list, each member's length. Any other field has `width` elements for each. */
  readonly lengths?: NumberArray;
  /** Each member's elements in turn: the codes that a file holds, or values from a migration. */
  readonly elements: NumberArray | readonly unknown[];
}

/** The values of `ids` as bytes: for a list every length, and then every element. */
export function packColumn(column: Column, ids: Uint32Array): Uint8Array[] {
  const arrays = isList(column) ? gatherLists(column, ids) : [gather(column, ids)];
  return arrays.map((array) => bytesOf(array, 0, array.length));
}

/** Reads what `packColumn` wrote for `count` members. */
export function takeColumn(
  { type, width, isList }: StoredField,
  count: number,
  take: (type: NumberType, length: number) => NumberArray,
): ColumnValues {
  if (!isList) return { elements: take(type, count * width) };
  const lengths = take("u32", count);
  return { lengths, elements: take(type, sumOf(lengths)) };
}

/** Writes stored values into today's column. An element that `recode` loses keeps its default. */
export function placeColumn(
  column: Column,
  ids: Uint32Array,
  { lengths, elements }: ColumnValues,
  conversion: Conversion,
  recode: (code: number) => number | undefined,
): void {
  let start = 0;
  ids.forEach((id, member) => {
    const length = lengths ? lengths[member] : conversion.stored.width;
    const kept = conversion.fit(length);
    if (isList(column)) {
      const { element } = column;
      const codeAt = (_: unknown, index: number) =>
        recode(elements[start + index] as number) ?? element.encode(element.field.initial);
      column.setCodes(id, Array.from({ length: kept }, codeAt));
    } else {
      for (let index = 0; index < kept; index++) {
        const code = recode(elements[start + index] as number);
        if (code !== undefined) column.put(id * column.width + index, code);
      }
    }
    start += length;
  });
}

function gather({ data, width, field }: Column, ids: Uint32Array): NumberArray {
  const values = new ARRAY_TYPES[field.type](ids.length * width);
  let next = 0;
  for (const id of ids) {
    for (let index = id * width; index < (id + 1) * width; index++) values[next++] = data[index];
  }
  return values;
}

function gatherLists(column: ListStorage, ids: Uint32Array): NumberArray[] {
  const lengths = ids.map((id) => column.codesOf(id).length);
  const codes = new ARRAY_TYPES[column.element.field.type](sumOf(lengths));
  let next = 0;
  ids.forEach((id, member) => {
    codes.set(column.codesOf(id), next);
    next += lengths[member];
  });
  return [lengths, codes];
}

function sumOf(lengths: NumberArray): number {
  let sum = 0;
  for (const length of lengths) sum += length;
  return sum;
}
