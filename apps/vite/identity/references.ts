import { visit } from "jsonc-parser";
import { parseSync } from "vite";
import { pathsInCalls } from "../paths-in-calls.ts";
import { type Node, nodesIn } from "../syntax.ts";

/** What one file of a game may lead to. */
export interface References {
  /** As written in imports. */
  readonly modules: readonly string[];
  /** Every string that could be a path. It may hold a `PLACEHOLDER`. */
  readonly strings: readonly string[];
  /** A path in code starts at the scene that is playing, and one in data at its own file. */
  readonly isCode: boolean;
}

/** Reads a file without running it, and without knowing which plugin gives its strings a meaning. */
export function referencesIn(file: string, text: string): References {
  // By its first character, since a Tiled tileset has the extension of TypeScript.
  const isXml = text.trimStart().startsWith("<");
  if (!isXml && /\.[cm]?[jt]sx?$/.test(file)) return referencesInCode(file, text);
  return { modules: [], strings: isXml ? text.split('"') : stringsInJson(text), isCode: false };
}

function stringsInJson(text: string): string[] {
  const strings: string[] = [];
  visit(text, {
    // An editor's schema is written by a command, so one machine has it and another does not.
    onLiteralValue(value, _offset, _length, _line, _column, pathOf) {
      if (typeof value === "string" && pathOf()[0] !== "$schema") strings.push(value);
    },
  });
  return strings;
}

function referencesInCode(file: string, code: string): References {
  const nodes = nodesIn(parseSync(file, code).program);
  const sources = new Set(nodes.flatMap((node) => ("source" in node && node.source) || []));
  const loaded = pathsInCalls(file, code).filter(([call]) => call === "loadScene");
  return {
    modules: nodes.flatMap(importedBy),
    strings: [
      ...nodes.filter((node) => !sources.has(node as never)).flatMap(textOf),
      ...loaded.map(([, path]) => path),
    ],
    isCode: true,
  };
}

function importedBy(node: Node): string[] {
  if (!("source" in node) || !node.source || node.type === "TSImportType") return [];
  const kind = "importKind" in node ? node.importKind : "exportKind" in node && node.exportKind;
  return kind === "type" ? [] : textOf(node.source);
}

function textOf(node: Node): string[] {
  return node.type === "Literal" && typeof node.value === "string" ? [node.value] : [];
}
