import type { Field, Fields } from "../../ecs/fields.ts";
import type { EcsState } from "../../ecs/state.ts";
import type { StoredField } from "./schemas.ts";

/** How fields are defined today, for a later game to convert their values from. */
export function describeFields(fields: Fields, state: EcsState): StoredField[] {
  return Object.entries(fields).map(([key, field]) => describeField(key, field, state));
}

export function describeField(key: string, field: Field, state: EcsState): StoredField {
  const { shape, type, length: width = 1 } = field;
  if (shape.kind === "list") {
    return { ...describeField(key, shape.element, state), width: shape.maxLength, isList: true };
  }
  const described = { key, kind: shape.kind, type, width };
  if (shape.kind === "enum") return { ...described, names: [...shape.names] };
  if (shape.kind !== "row") return described;
  // An event may name a table that the scene lacks.
  const rows = state.layout.tables.get(shape.table)?.names ?? [];
  return { ...described, names: [null, ...rows] };
}
