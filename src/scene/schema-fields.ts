import * as z from "zod/mini";
import { COLOUR_PATTERN } from "../ecs/colour.ts";
import { type Stored, visibleFields } from "../ecs/definitions.ts";
import { chosenLimits, defaultOf, type Field, isWhole } from "../ecs/fields.ts";

/** What a scene may write for a component or a resource, as far as JSON Schema can say it. */
export function fieldsSchema({ fields }: Stored): z.ZodMiniType {
  const keys = visibleFields(fields).map((key) => [key, fieldSchema(fields[key])]);
  return z.strictObject(Object.fromEntries(keys));
}

function fieldSchema(field: Field): z.ZodMiniType {
  const { shape } = field;
  if (shape.kind === "list") {
    return z._default(
      z.array(elementSchema(shape.element)).check(z.maxLength(shape.maxLength)),
      [],
    );
  }
  const element = elementSchema(field);
  const schema =
    field.length === undefined ? element : z.array(element).check(z.maxLength(field.length));
  // No scene can write an infinite default, nor the 0 that stands for no entity.
  const isWritable = shape.kind !== "entity" && Math.abs(Number(field.initial)) !== Infinity;
  return isWritable ? z._default(schema, defaultOf(field)) : z.optional(schema);
}

function elementSchema(field: Field): z.ZodMiniType {
  const { kind } = field.shape;
  const constant = constantSchema(field);
  if (kind === "entity") return constant;
  const hasOrder = kind === "number" || kind === "colour";
  return z.union([
    constant,
    ...(hasOrder ? [z.strictObject({ between: z.array(constant).check(z.length(2)) })] : []),
    z.strictObject({ pick: z.array(constant).check(z.minLength(1)) }),
    z.strictObject({ each: z.array(constant) }),
  ]);
}

function constantSchema({ shape, type }: Field): z.ZodMiniType {
  switch (shape.kind) {
    case "number": {
      const { min, max } = type === "f64" ? chosenLimits(type, shape) : shape;
      return (isWhole(type) ? z.int() : z.number()).check(
        ...(min === undefined ? [] : [z.minimum(min)]),
        ...(max === undefined ? [] : [z.maximum(max)]),
      );
    }
    case "bool":
      return z.boolean();
    case "text":
      return z.string();
    case "colour":
      return z.string().check(z.regex(COLOUR_PATTERN));
    case "enum":
      return z.enum(shape.names);
    default:
      return z.nullable(z.string());
  }
}
