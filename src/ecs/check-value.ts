import { listOf, quote, unknownName } from "../text/suggest.ts";
import { COLOUR_FORMS, COLOUR_PATTERN } from "./colour.ts";
import { chosenLimits, type Field, isWhole, type NumberLimits, type NumberType } from "./fields.ts";

/** What is wrong with `value` as one element of `field`, if anything. Row names are not looked up. */
export function elementProblem(field: Field, value: unknown): string | undefined {
  const { shape } = field;
  const expected = (what: string) => `expected ${what}, not ${quote(value)}.`;
  switch (shape.kind) {
    case "number": {
      const whole = isWhole(field.type);
      if (typeof value !== "number") return expected(whole ? "a whole number" : "a number");
      const fits = value >= shape.min && value <= shape.max && (!whole || Number.isInteger(value));
      return fits ? undefined : expected(describeRange(field.type, shape, value));
    }
    case "bool":
      return typeof value === "boolean" ? undefined : expected("true or false");
    case "text":
      return typeof value === "string" ? undefined : expected("text in quotes");
    case "colour":
      if (typeof value === "string" && COLOUR_PATTERN.test(value)) return undefined;
      return expected(COLOUR_FORMS);
    case "enum":
      if (typeof value !== "string") return expected(listOf(shape.names));
      return shape.names.includes(value) ? undefined : unknownName("choice", value, shape.names);
    case "entity":
      return Number.isInteger(value) && Number(value) >= 0 ? undefined : expected("an entity id");
    case "row":
      if (value === null || typeof value === "string") return undefined;
      return expected(`the name of a row of "${shape.table.name}", or null`);
    case "list":
      return elementsProblem(shape.element, shape.maxLength, value);
  }
}

/** What is wrong with `value` as the list that an array or a list field takes, its elements aside. */
export function listProblem(length: number, value: unknown): string | undefined {
  if (Array.isArray(value) && value.length <= length) return undefined;
  return `expected a list of at most ${length} values, not ${quote(value)}.`;
}

/** What is wrong with `value` as the whole of `field`, if anything. */
export function valueProblem(field: Field, value: unknown): string | undefined {
  if (field.length === undefined) return elementProblem(field, value);
  return elementsProblem(field, field.length, value);
}

function elementsProblem(field: Field, most: number, value: unknown): string | undefined {
  return (
    listProblem(most, value) ??
    (value as unknown[]).map((element) => elementProblem(field, element)).find(Boolean)
  );
}

function describeRange(type: NumberType, range: Required<NumberLimits>, value: number): string {
  if (isWhole(type)) return `a whole number from ${range.min} to ${range.max}`;
  const { min, max } = chosenLimits(type, range);
  if (min !== undefined && max !== undefined) return `a number from ${min} to ${max}`;
  if (min !== undefined && value < min) return `a number of at least ${min}`;
  if (max !== undefined && value > max) return `a number of at most ${max}`;
  return `a number that fits in ${type}, within ±${(max === undefined ? range.max : -range.min).toPrecision(2)}`;
}
