import { findNodeAtLocation, getLocation, type JSONPath, parseTree } from "jsonc-parser";
import { elementOf, type Scene } from "tickloom";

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

export interface Suggestion {
  /** A key or a value, as JSON. */
  readonly text: string;
  /** For a key that has no value yet: one to start from, as JSON. It may be empty. */
  readonly value?: string;
  readonly detail?: string;
}

export interface Suggestions {
  /** The word or string at the cursor, which a suggestion replaces. */
  readonly from: number;
  readonly to: number;
  readonly options: readonly Suggestion[];
}

/** What can be written, and the names that no schema lists. */
export interface Vocabulary {
  readonly schema: Schema;
  readonly scene: Scene;
  readonly plugins: readonly string[];
}

/** A string, closed or not, or a bare word. */
const TOKEN = /"(?:\\.|[^"\\])*"|"[^\s,:\]}]*|[\p{L}\p{N}_$.#-]+/gu;
const STARTERS: Readonly<Record<string, string>> = { object: "{}", array: "[]", string: '""' };

export function suggestAt(text: string, cursor: number, vocabulary: Vocabulary): Suggestions {
  const { from, to } = tokenAt(text, cursor);
  // Whatever is half typed would confuse the parser.
  const mended = `${text.slice(0, from)}""${text.slice(to)}`;
  const { path, isAtPropertyKey } = getLocation(mended, from + 1);
  const { schema } = vocabulary;
  if (!isAtPropertyKey) {
    const values = [...namesAt(path, vocabulary), ...formsAt(schema, path).flatMap(valuesOf)];
    const texts = new Set(values.map((value) => JSON.stringify(value)));
    return { from, to, options: Array.from(texts, (text) => ({ text })) };
  }
  const holder = path.slice(0, -1);
  const tree = parseTree(mended);
  const written = tree && findNodeAtLocation(tree, holder)?.children;
  const keys = new Set(
    formsAt(schema, holder).flatMap((form) => Object.keys(form.properties ?? {})),
  );
  for (const property of written ?? []) keys.delete(property.children?.[0].value);
  const hasValue = text.slice(to).trimStart().startsWith(":");
  const options = Array.from(keys, (key): Suggestion => {
    const forms = formsAt(schema, [...holder, key]);
    const [type] = forms.flatMap((form) => form.type ?? []);
    const initial = forms.find((form) => form.default !== undefined)?.default;
    const value = initial === undefined ? (STARTERS[type] ?? "") : JSON.stringify(initial);
    const detail = initial === undefined ? type : value;
    return { text: JSON.stringify(key), value: hasValue ? undefined : value, detail };
  });
  return { from, to, options };
}

function tokenAt(text: string, cursor: number): { from: number; to: number } {
  const start = text.slice(0, cursor).lastIndexOf("\n") + 1;
  const [line] = text.slice(start).split("\n", 1);
  for (const match of line.matchAll(TOKEN)) {
    const from = start + match.index;
    const to = from + match[0].length;
    if (from < cursor && cursor <= to) return { from, to };
  }
  return { from: cursor, to: cursor };
}

/** Every form that the value at `path` may take. */
function formsAt(root: Schema, path: JSONPath): Schema[] {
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

function valuesOf(form: Schema): unknown[] {
  const types = [form.type].flat();
  return [
    ...(form.enum ?? []),
    ...(types.includes("boolean") ? [true, false] : []),
    ...(types.includes("null") ? [null] : []),
    ...[form.const, form.default].filter((value) => value !== undefined),
  ];
}

function namesAt(path: JSONPath, { scene, plugins }: Vocabulary): readonly string[] {
  const { catalogue, data } = scene;
  const keys = path.filter((step) => typeof step === "string");
  const [group, owner, field] = keys.slice(-3);
  const definitions = group === "resources" ? catalogue.resources : catalogue.components;
  const written = definitions.get(owner)?.fields[field];
  const shape = written && elementOf(written).shape;
  if (shape?.kind === "entity") return data.entities.flatMap(({ name }) => name ?? []);
  if (shape?.kind === "row") return Object.keys(data.tables?.[shape.table.name] ?? {});
  if (shape) return [];
  if (keys.join() === "plugins") return plugins;
  const isPrefab = ["prefab", "extends"].includes(keys.at(-1) ?? "") || keys.at(-2) === "legend";
  return isPrefab ? Object.keys(data.prefabs ?? {}) : [];
}
