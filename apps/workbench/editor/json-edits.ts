import {
  createScanner,
  findNodeAtLocation,
  type JSONPath,
  type Node,
  type ParseError,
  parseTree,
} from "jsonc-parser";

/** An edit that cannot be made. Its message is for the author. */
export class CannotEdit extends Error {}

export interface Splice {
  readonly from: number;
  readonly to: number;
  readonly insert: string;
}

/** Splices count from the original text, and must not overlap. */
export function applySplices(text: string, splices: readonly Splice[]): string {
  let result = "";
  let done = 0;
  for (const { from, to, insert } of splices.toSorted((a, b) => a.from - b.from)) {
    result += text.slice(done, from) + insert;
    done = to;
  }
  return result + text.slice(done);
}

/** The one splice that turns `before` into `after`, leaving the ends that they share. */
export function spliceBetween(before: string, after: string): Splice {
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  while (head < shortest && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}

export function treeOf(text: string): Node {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  if (!tree || errors.length > 0) throw new CannotEdit("Mend the scene's text first.");
  return tree;
}

/** Sets one value, adding the keys that lead to it. No other character of the text changes. */
export function setValue(text: string, path: JSONPath, value: unknown): string {
  const tree = treeOf(text);
  let depth = path.length;
  let node = findNodeAtLocation(tree, path);
  while (!node) node = findNodeAtLocation(tree, path.slice(0, --depth));
  if (depth === path.length) {
    const to = node.offset + node.length;
    return applySplices(text, [{ from: node.offset, to, insert: inline(value) }]);
  }
  const [key, ...deeper] = path.slice(depth);
  if (node.type !== "object" || path.slice(depth).some((step) => typeof step !== "string")) {
    throw new CannotEdit(`The text has no place for ${path.join(".")}.`);
  }
  const nested = deeper.reduceRight((inner, step) => ({ [step]: inner }), value);
  return withChild(text, node, `${JSON.stringify(key)}: ${inline(nested)}`);
}

/** Adds an item to the end of a list, which is made if it is missing. */
export function appendItem(text: string, path: JSONPath, item: unknown): string {
  const list = findNodeAtLocation(treeOf(text), path);
  if (!list) return appendItem(setValue(text, path, []), path, item);
  if (list.type !== "array") throw new CannotEdit(`${path.join(".")} is not a list.`);
  return withChild(text, list, inline(item));
}

/** JSON on one line, spaced as scene files are. */
function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const keys = Object.entries(value).map(
    ([key, part]) => `${JSON.stringify(key)}: ${inline(part)}`,
  );
  return keys.length > 0 ? `{ ${keys.join(", ")} }` : "{}";
}

/** The child goes after any comment on the last one, and copies its line break and trailing comma. */
function withChild(text: string, holder: Node, child: string): string {
  const last = holder.children?.at(-1);
  const close = holder.offset + holder.length - 1;
  const end = text.slice(0, close).trimEnd().length;
  const insertAt = (at: number, insert: string) => ({ from: at, to: at, insert });
  const outerIndent = indentAt(text, holder.offset);
  const innerIndent = outerIndent + (/^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ");
  const isBroken = /[\r\n]/.test(text.slice(end, close));

  if (!last) {
    const isOwnLine = holder.type === "array" && text.trim().includes("\n");
    if (isBroken) return applySplices(text, [insertAt(end, `\n${innerIndent}${child}`)]);
    const insert = isOwnLine
      ? `\n${innerIndent}${child}\n${outerIndent}`
      : holder.type === "array"
        ? child
        : ` ${child} `;
    return applySplices(text, [{ from: end, to: close, insert }]);
  }
  const lastEnd = last.offset + last.length;
  const scanner = createScanner(text, true);
  scanner.setPosition(lastEnd);
  scanner.scan();
  const hasComma = text[scanner.getTokenOffset()] === ",";
  const startsLine = text.lastIndexOf("\n", last.offset) > holder.offset;
  const gap = isBroken ? `\n${startsLine ? indentAt(text, last.offset) : innerIndent}` : " ";
  return applySplices(text, [
    insertAt(lastEnd, hasComma ? "" : ","),
    insertAt(end, gap + child + (hasComma ? "," : "")),
  ]);
}

function indentAt(text: string, offset: number): string {
  const line = text.slice(text.lastIndexOf("\n", offset) + 1, offset);
  return line.slice(0, line.length - line.trimStart().length);
}
