import type { Fields } from "../../ecs/fields.ts";
import { copyData, type StateData } from "../../runtime/state/state-data.ts";
import { isObject } from "../../scene/problems.ts";
import type { SavedStatePart } from "../files/state-parts.ts";
import { describeMigrated, type Sheet, type SheetColumn } from "./sheets.ts";

/** Stands for a field's kind until the last step has run, and today's definition can be asked. */
const MIGRATED = "migrated";

/** For a part that saves `fields`, an array of values for each, as a relation does. */
export function editPartFields(
  part: SavedStatePart,
  edit: (sheet: Omit<Sheet, "putBack">) => void,
): SavedStatePart {
  const { name, data } = part;
  const held: unknown = isObject(data) && data.fields;
  if (!isObject(data) || !isObject(held) || !Object.values(held).every(isArray)) {
    throw new Error(
      `the state part "${name}" saves its data in a shape of its own. Use convertPart.`,
    );
  }
  const columns = new Map<string, SheetColumn>();
  for (const [key, elements] of Object.entries(held as Record<string, readonly unknown[]>)) {
    const field = part.fields.find((described) => described.key === key);
    columns.set(key, { stored: { field, elements }, values: () => Array.from(elements) });
  }
  // With no field yet, its other arrays tell how many records it has.
  const length = [...Object.values(held), ...Object.values(data)].find(isArray)?.length ?? 0;
  edit({ length, columns });

  const edited = [...columns].map(([key, { stored, values }]) => [
    key,
    stored?.elements ?? values(),
  ]);
  const fields = copyData(Object.fromEntries(edited), `The state part "${name}"`);
  return {
    ...part,
    data: { ...(data as Record<string, StateData>), fields },
    fields: [...columns].map(([key, { stored }]) => ({
      ...(stored?.field ?? { kind: MIGRATED, type: "f64", width: 1 }),
      key,
    })),
  };
}

export function describePartFields(
  { fields }: SavedStatePart,
  today: Fields = {},
): SavedStatePart["fields"] {
  return fields.map((field) =>
    field.kind === MIGRATED ? describeMigrated(field.key, 1, today[field.key]) : field,
  );
}

function isArray(value: unknown): value is readonly unknown[] {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}
