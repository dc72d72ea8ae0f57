import { type Catalogue, type Component, type Field, type RowOf, unknownName } from "tickloom";
import type { Layers } from "tickloom/components/layers";
import { Position } from "tickloom/components/motion";

/** What a layer is sorted by. */
export interface SortField {
  readonly component: Component;
  readonly field: string;
  /** 1 if the larger value is in front, and -1 if the smaller is. */
  readonly sign: number;
}

/** Reads a row of `"layers"`. Gives what is wrong with it instead, if anything is. */
export function sortFieldOf(
  { sortBy, reverse }: RowOf<typeof Layers>,
  { components }: Catalogue,
): SortField | string {
  const sign = reverse ? -1 : 1;
  if (sortBy === "y") return { component: Position, field: "y", sign: -sign };
  const [name, field, ...rest] = sortBy.split(".");
  if (field === undefined || rest.length > 0) {
    return `cannot sort by ${JSON.stringify(sortBy)}. Write "y", or a field such as "Position.x".`;
  }
  const component = components.get(name);
  if (!component) return unknownName("component", name, components.keys());
  const { fields } = component;
  if (!Object.hasOwn(fields, field)) return unknownName("field", field, Object.keys(fields));
  if (isOrdered(fields[field])) return { component, field, sign };
  return `cannot sort by "${sortBy}". Name a field that holds one number, a bool or a oneOf.`;
}

export function isOrdered({ shape, length }: Field): boolean {
  return length === undefined && ["number", "bool", "enum"].includes(shape.kind);
}
