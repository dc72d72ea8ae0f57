// A release's listing has a line for each export: its entry, its name, "value" or "type", and its
// members. A type that is not exported may be renamed, so its members go by their path from an export.
import type { Export, Package } from "./declarations.ts";
import { type Follow, type Member, membersIn, membersOf } from "./members.ts";

/** Enough for `options.storage.get`. */
const DEPTH = 3;

export function listRelease({ exports }: Package): string {
  const names = new Set(exports.map(({ name }) => name));
  const lines = exports.map((it) =>
    [it.entry, it.name, it.isValue ? "value" : "type", ...pathsOf(it, names)].join(" "),
  );
  return `${lines.sort().join("\n")}\n`;
}

/** What the listing holds and the package lacks. */
export function lostSince(listing: string, { exports }: Package): string[] {
  const lines = listing
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(" "));
  const names = new Set(lines.map(([, name]) => name));
  return lines.flatMap(([entry, name, kind, ...paths]) => {
    const now = exports.find((it) => it.entry === entry && it.name === name);
    if (!now) return [`${entry}: ${name}`];
    if (kind === "value" && !now.isValue) return [`${entry}: ${name}, as a value`];
    const kept = pathsOf(now, names);
    return paths.filter((path) => !kept.includes(path)).map((path) => `${entry}: ${name}.${path}`);
  });
}

/** It stops at the types in `listed`, since they have lines of their own. */
function pathsOf({ declaration, isValue }: Export, listed: ReadonlySet<string>): string[] {
  const follow: Follow = ({ name }, isBase) => isBase || !listed.has(name);
  const paths = (members: Member[], depth: number): string[] =>
    members.flatMap(({ name: key, node, module }) => {
      // A program can construct only what it can import.
      if (node.kind === "constructor" && !(isValue && depth === 1)) return [];
      const name = key.replaceAll(" ", "%20");
      const inner = depth < DEPTH ? paths(membersIn(node, module, follow), depth + 1) : [];
      return [name, ...inner.map((path) => `${name}.${path}`)];
    });
  return declaration ? [...new Set(paths(membersOf(declaration, follow), 1))].sort() : [];
}
