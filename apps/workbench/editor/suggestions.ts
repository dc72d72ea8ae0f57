import { findNodeAtLocation, getLocation, type JSONPath, parseTree } from "jsonc-parser";
import type { Scene } from "tickloom";
import { referencesAt } from "./references.ts";
import { formsAt, type Schema, valuesOf } from "./schema.ts";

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
  const { schema, scene, plugins } = vocabulary;
  const tree = parseTree(mended);
  const nodeAt = (path: JSONPath) => tree && findNodeAtLocation(tree, path);
  const referred = (path: JSONPath) => referencesAt(path, scene, (at) => nodeAt(at)?.value);
  if (!isAtPropertyKey) {
    const names = path[0] === "plugins" ? { enum: plugins } : referred(path);
    const values = [names, ...formsAt(schema, path)].flatMap(valuesOf);
    const texts = new Set(values.map((value) => JSON.stringify(value)));
    return { from, to, options: Array.from(texts, (text) => ({ text })) };
  }
  const holder = path.slice(0, -1);
  const named = referred(holder);
  const keys = new Set(
    [named, ...formsAt(schema, holder)].flatMap((form) => Object.keys(form.properties ?? {})),
  );
  for (const property of nodeAt(holder)?.children ?? []) keys.delete(property.children?.[0].value);
  const hasValue = text.slice(to).trimStart().startsWith(":");
  const options = Array.from(keys, (key): Suggestion => {
    const forms = [...formsAt(named, [key]), ...formsAt(schema, [...holder, key])];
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
