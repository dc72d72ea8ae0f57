import type { Expansion } from "tickloom";
import { sceneColour } from "../colours.ts";
import type { Properties } from "../model.ts";
import type { Part } from "./files.ts";
import type { PropertyData } from "./format.ts";

export function readProperties(
  list: readonly PropertyData[],
  owner: Part,
  scene: Expansion,
): Properties {
  function plainValue({ type, value }: Omit<PropertyData, "name">): unknown {
    if (type === "list" && Array.isArray(value)) return value.map((item) => plainValue(item ?? {}));
    if (typeof value !== "string" || value === "") return value ?? null;
    if (type === "color") return sceneColour(value);
    return type === "file" ? scene.resolve(value, owner.file) : value;
  }
  return new Map(
    list.map((property, index) => {
      const place = owner.place.at("properties", index);
      return [property.name.trim(), { type: typeOf(property), value: plainValue(property), place }];
    }),
  );
}

/** A list of objects counts as `object`, so that its ids become names too. */
function typeOf({ type, value }: PropertyData): string {
  const listsObjects = Array.isArray(value) && value.every((item) => item?.type === "object");
  return listsObjects ? "object" : type;
}

/** Later ones win. */
export function mergeProperties(...sets: readonly (Properties | undefined)[]): Properties {
  return new Map(sets.flatMap((set) => [...(set ?? [])]));
}
