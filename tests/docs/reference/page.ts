import type { Field, Fields } from "tickloom";
import * as z from "zod/mini";
import type { Described } from "./comments.ts";

type Schema = z.core.JSONSchema.BaseSchema;
export type Definition = { readonly kind: string; readonly name: string } & (
  | { readonly fields: Fields }
  | { readonly row: z.core.$ZodType }
  | { readonly schema: z.core.$ZodType }
);

/** Beyond this, an object is only called one. */
const DEEPEST = 2;

export function section(definition: Definition, { about, aboutField }: Described): string {
  const { rows, summary } =
    "fields" in definition ? fieldRows(definition.fields) : schemaRows(definition);
  const kind = definition.kind === "component" && rows.length === 0 ? "tag" : definition.kind;
  const table = rows.map(([key, holds, initial]) => {
    const cells = [`\`${key}\``, holds, initial, aboutField(key)];
    return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  });
  const head = ["| field | holds | default | |", "|---|---|---|---|"];
  return [
    `## ${definition.name} (${kind})`,
    about,
    summary,
    table.length && [...head, ...table].join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

const shown = (value: unknown) => {
  if (value === undefined) return "";
  return `\`${typeof value === "number" ? value : JSON.stringify(value)}\``;
};

function fieldRows(fields: Fields) {
  const rows = Object.entries(fields)
    .filter(([, field]) => !field.hidden)
    .map(([key, field]) => [
      key,
      field.length ? `${field.length} × ${holds(field)}` : holds(field),
      shown(field.shape.kind === "entity" ? null : field.initial),
    ]);
  return { rows, summary: "" };
}

function holds({ shape, type }: Field): string {
  if (shape.kind === "list") return `a list of up to ${shape.maxLength} × ${holds(shape.element)}`;
  if (shape.kind === "enum") return shape.names.map(shown).join(", ");
  if (shape.kind === "row") return `a row of ${shape.table.name}`;
  if (shape.kind !== "number") return shape.kind;
  const bits = Number(type.slice(1));
  const most = type.startsWith("f") ? 3e38 : 2 ** (type.startsWith("i") ? bits - 1 : bits) - 1;
  const least = type.startsWith("u") ? 0 : -most;
  return [type, shape.min > least && `≥ ${shape.min}`, shape.max < most && `≤ ${shape.max}`]
    .filter(Boolean)
    .join(" ");
}

function schemaRows(definition: { row: z.core.$ZodType } | { schema: z.core.$ZodType }) {
  const written = "row" in definition ? definition.row : definition.schema;
  const schema = z.toJSONSchema(written, { io: "input", unrepresentable: "any" });
  const entry = entryIn(schema);
  const rows = Object.entries((entry?.properties ?? {}) as Record<string, Schema>).map(
    ([key, property]) => [
      key,
      `\`${notation(property, 1)}\``,
      entry?.required?.includes(key) ? "required" : shown(property.default),
    ],
  );
  const whole = `\`${notation(schema, 0)}\`${entry ? ", where an entry has:" : ""}`;
  return { rows, summary: entry === schema ? "" : whole };
}

/** The outermost object with keys of its own, which gets the table. */
function entryIn(schema: Schema): Schema | undefined {
  if (schema.properties) return schema;
  const parts = [schema.anyOf, schema.oneOf, schema.items, schema.additionalProperties].flat();
  return parts.map((part) => typeof part === "object" && entryIn(part)).find(Boolean) || undefined;
}

/** As TypeScript would write it. */
function notation(schema: Schema, depth: number): string {
  const inner = (part: unknown, deeper = 0) => notation(part as Schema, depth + deeper);
  const choices =
    (schema.anyOf ?? schema.oneOf)?.map((choice) => inner(choice)) ??
    (schema.enum ?? ("const" in schema ? [schema.const] : undefined))?.map((it) =>
      JSON.stringify(it),
    );
  if (choices) return [...new Set(choices)].join(" | ");
  if (schema.prefixItems) return `[${schema.prefixItems.map((item) => inner(item)).join(", ")}]`;
  if (schema.type === "array")
    return `list of (${inner(schema.items ?? {})})`.replace(/^(list of )\((\w+|…)\)$/, "$1$2");
  if (schema.type !== "object" || depth >= DEEPEST) return [schema.type ?? "…"].flat().join(" | ");
  if (!schema.properties) return `{ name: ${inner(schema.additionalProperties ?? {})} }`;
  if (depth === 0) return "entry";
  const keys = Object.entries(schema.properties).map(
    ([key, value]) => `${key}${schema.required?.includes(key) ? "" : "?"}: ${inner(value, 1)}`,
  );
  return `{ ${keys.join(", ")} }`;
}
