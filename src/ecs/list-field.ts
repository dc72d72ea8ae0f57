import type { Field } from "./fields.ts";
import type { ListColumn } from "./list-column.ts";
import { ListStorage } from "./list-storage.ts";

const DEFAULT_MAX_LENGTH = 65_536;
const LARGEST_MAX_LENGTH = 1_048_576;

export interface ListFieldOptions {
  /** The most elements that one list may hold. It reserves nothing. The default is 65,536. */
  readonly maxLength?: number;
}

/** Any number of elements, none at first. For components, behaviours and resources. */
export function list<Value, Element>(
  element: Field<Value, unknown, Element>,
  { maxLength = DEFAULT_MAX_LENGTH }: ListFieldOptions = {},
): Field<Value[], ListColumn, readonly Element[]> {
  if (typeof element?.shape !== "object") {
    throw new Error("A list field needs the field of its elements, such as list(u8()).");
  }
  if (element.length !== undefined || element.shape.kind === "list") {
    throw new Error("A list field cannot hold arrays or lists. Keep two lists side by side.");
  }
  if (element.shape.kind === "entity" && element.shape.despawnWith) {
    throw new Error('A list field cannot use "despawnWith". Use an entity() field or an array.');
  }
  if (!Number.isInteger(maxLength) || maxLength < 1 || maxLength > LARGEST_MAX_LENGTH) {
    throw new Error(
      `A list field's "maxLength" is from 1 to ${LARGEST_MAX_LENGTH}, not ${maxLength}.`,
    );
  }
  return {
    shape: { kind: "list", element, maxLength },
    type: "u32",
    initial: Object.freeze([]),
    createColumn: (...parts) => new ListStorage(...parts),
  };
}
