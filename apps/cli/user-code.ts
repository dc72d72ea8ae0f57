import { readFileSync } from "node:fs";
import { unescape as decodePercents } from "node:querystring";
import { stripVTControlCharacters } from "node:util";
import { messageOf } from "tickloom";
import { enginePath } from "../../io/node/paths.ts";

/** The user's source files that have been loaded, by full path with forward slashes. */
export const userFiles = new Set<string>();

/** Lines and columns count from 1. */
export interface CodePlace {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** The innermost call in the user's own code that led to an error. */
export function placeOf(thrown: unknown): CodePlace | undefined {
  if (!(thrown instanceof Error)) return undefined;
  if (thrown.cause !== undefined && thrown.cause !== thrown) {
    const deeper = placeOf(thrown.cause);
    if (deeper) return deeper;
  }
  for (const frame of thrown.stack?.match(/^ +at .*$/gm) ?? []) {
    const [, path = "", line, column] = /^(.*):(\d+):(\d+)\)?$/.exec(frame) ?? [];
    const file = [...userFiles].find((known) => endsWithFile(path, known));
    if (file) return { file: enginePath(file), line: Number(line), column: Number(column) };
  }
  return undefined;
}

function endsWithFile(frame: string, file: string): boolean {
  // A frame that went through a source map has its path escaped, as in a URL.
  const forms = [frame, decodePercents(frame)].map((form) => form.replaceAll("\\", "/"));
  return forms.some((form) => form.endsWith(`(${file}`) || form.endsWith(` ${file}`));
}

/** The line of code, with a mark under the place. */
export function excerptAt({ file, line, column }: CodePlace): string {
  const code = readFileSync(file, "utf8").split(/\r?\n/)[line - 1] ?? "";
  const margin = " ".repeat(String(line).length);
  return `  ${line} | ${code}\n  ${margin} | ${code.slice(0, column - 1).replace(/[^\t]/g, " ")}^`;
}

/** A message in the words of the user's source, without the colours and names that Vite adds. */
export function plainMessageOf(thrown: unknown): string {
  return stripVTControlCharacters(messageOf(thrown))
    .replace(/\(0 ?, __vite_ssr_import_\d+__\.([\w$]+)\)/g, "$1")
    .replace(/__vite_ssr_import_\d+__\./g, "")
    .trim();
}
