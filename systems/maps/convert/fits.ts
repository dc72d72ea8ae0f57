import { elementOf, type Field } from "tickloom";
import { Frames } from "tickloom/components/graphics";
import type { Property } from "../model.ts";
import type { Conversion } from "./conversion.ts";

const COLOUR = /^(#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8}))?$/i;
/** The keys by which a scene draws a value by lot. */
const DRAWS = ["between", "pick"];

/** Whether the field can take the value. If not, it was meant for another engine, or is a slip. */
export function fits(conversion: Conversion, field: Field, property: Property): boolean {
  const most = field.shape.kind === "list" ? field.shape.maxLength : field.length;
  if (most === undefined) return fitsElement(conversion, field, property);
  if (property.type !== "list") return Array.isArray(property.value);
  const items = property.value;
  return (
    items.length <= most && items.every((item) => fitsElement(conversion, elementOf(field), item))
  );
}

export function choiceOf(property: Property): unknown {
  return (property.type === "plain" && property.choice) || property.value;
}

function fitsElement(conversion: Conversion, field: Field, property: Property): boolean {
  const { shape, type: storedAs } = field;
  const { type, value } = property;
  if (type === "list") return false;
  if (type === "class") return value.size === 1 && DRAWS.some((key) => value.has(key));
  if (type === "object") return shape.kind === "entity" || shape.kind === "text";
  if (type === "tile") return shape.kind === "row" ? shape.table === Frames : shape.kind === "text";
  if (typeof value === "object") return true;
  switch (shape.kind) {
    case "number": {
      const isWholeEnough = Number.isInteger(value) || storedAs === "f32" || storedAs === "f64";
      return typeof value === "number" && isWholeEnough && value >= shape.min && value <= shape.max;
    }
    case "bool":
      return typeof value === "boolean";
    case "enum":
      return shape.names.includes(choiceOf(property) as string);
    case "colour":
      return COLOUR.test(String(value));
    case "row":
      return typeof value === "string" && (!value || conversion.scene.willHave(value, shape.table));
    case "entity":
      return typeof value === "string" ? namesEntity(conversion, value) : typeof value === "number";
    default:
      return typeof value === "string";
  }
}

/** A path to one of its family, such as `./hat`, is left for the scene to follow. */
function namesEntity(conversion: Conversion, name: string): boolean {
  return /^(\.\.?(\/|$)|$)/.test(name) || conversion.scene.willHave(conversion.entityName(name));
}
