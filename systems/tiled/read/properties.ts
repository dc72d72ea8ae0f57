import type { Expansion, Place } from "tickloom";
import type { Properties, Property } from "../../maps/model.ts";
import { sceneColour } from "./colours.ts";
import type { Part } from "./files.ts";
import type { PropertyData } from "./format.ts";

type Typed = Partial<Omit<PropertyData, "name">>;

export function readProperties(
  list: readonly PropertyData[],
  owner: Part,
  scene: Expansion,
): Properties {
  function propertyOf({ type, value }: Typed, place: Place): Property {
    if (Array.isArray(value))
      return { type: "list", value: value.map((item) => propertyOf(item ?? {}, place)), place };
    if (typeof value === "object" && value !== null) {
      const members = Object.entries(value).map(
        ([name, member]) => [name, propertyOf({ value: member }, place)] as const,
      );
      return { type: "class", value: new Map(members), place };
    }
    if (type === "object") return { type, value: Number(value), place };
    if (typeof value !== "string" || value === "")
      return { type: "plain", value: value ?? null, place };
    if (type === undefined) return { type: "untyped", value, asColour: sceneColour(value), place };
    if (type === "color") return { type: "plain", value: sceneColour(value), place };
    return {
      type: "plain",
      value: type === "file" ? scene.resolve(value, owner.file) : value,
      place,
    };
  }
  return new Map(
    list.map((property, index) => [
      property.name.trim(),
      propertyOf(property, owner.place.at("properties", index)),
    ]),
  );
}

/** Later ones win. */
export function mergeProperties(...sets: readonly (Properties | undefined)[]): Properties {
  return new Map(sets.flatMap((set) => [...(set ?? [])]));
}
