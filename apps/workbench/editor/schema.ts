import type { JSONPath } from "jsonc-parser";

/** The part of JSON Schema that scenes' schemas are made of. */
export interface Schema {
  readonly $ref?: string;
  readonly definitions?: Readonly<Record<string, Schema>>;
  readonly anyOf?: readonly Schema[];
  readonly oneOf?: readonly Schema[];
  readonly allOf?: readonly Schema[];
  readonly type?: string | readonly string[];
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema | boolean;
  readonly items?: Schema | readonly Schema[];
  readonly enum?: readonly unknown[];
  readonly const?: unknown;
  readonly default?: unknown;
}

/** Every form that the value at `path` may take. */
export function formsAt(root: Schema, path: JSONPath): Schema[] {
  const expand = (schemas: readonly Schema[]) => {
    const forms = new Set(schemas);
    for (const { $ref, anyOf = [], oneOf = [], allOf = [] } of forms) {
      const target = $ref && root.definitions?.[$ref.replace("#/definitions/", "")];
      for (const form of [...(target ? [target] : []), ...anyOf, ...oneOf, ...allOf])
        forms.add(form);
    }
    return [...forms];
  };
  const inside = (
    { properties = {}, additionalProperties, items }: Schema,
    step: string | number,
  ) => {
    if (typeof step === "number") return Array.isArray(items) ? items[step] : items;
    return Object.hasOwn(properties, step) ? properties[step] : additionalProperties;
  };
  return path.reduce(
    (forms, step) =>
      expand(forms.map((form) => inside(form, step)).filter((form) => typeof form === "object")),
    expand([root]),
  );
}

/** The values that a form lists. */
export function valuesOf(form: Schema): unknown[] {
  const types = [form.type].flat();
  return [
    ...(form.enum ?? []),
    ...(types.includes("boolean") ? [true, false] : []),
    ...(types.includes("null") ? [null] : []),
    ...[form.const, form.default].filter((value) => value !== undefined),
  ];
}
