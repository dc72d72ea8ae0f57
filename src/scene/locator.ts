import { type Node, parseTree } from "jsonc-parser";
import type { Path } from "../text/zod-messages.ts";
import { SYNTAX } from "./json-syntax.ts";
import type { Source, TextPosition } from "./problems.ts";
import { firstAtLeast } from "./search.ts";

/** A valid file never needs positions, so they are worked out at the first problem. */
export function locator(text: string): NonNullable<Source["locate"]> {
  let tree: Node | undefined;
  let lineEnds: Uint32Array | undefined;
  return (path, atKey): TextPosition => {
    tree ??= parseTree(text, [], SYNTAX) as Node;
    lineEnds ??= lineEndsOf(text);
    const offset = offsetOf(tree, path, atKey);
    const line = firstAtLeast(lineEnds, offset);
    return { line: line + 1, column: line === 0 ? offset + 1 : offset - lineEnds[line - 1] };
  };
}

/** The offset of each line break's last character. */
function lineEndsOf(text: string): Uint32Array {
  const lineBreak = /\r\n?|\n/g;
  let count = 0;
  while (lineBreak.test(text)) count++;
  return new Uint32Array(count).map(() => {
    lineBreak.test(text);
    return lineBreak.lastIndex - 1;
  });
}

function offsetOf(tree: Node, path: Path, atKey: boolean): number {
  let node = tree;
  for (const step of path) {
    const child =
      node.type === "array"
        ? node.children?.[Number(step)]
        : node.children?.findLast(({ children }) => children?.[0].value === step)?.children?.[1];
    if (!child) return node.offset;
    node = child;
  }
  return atKey && node.parent?.type === "property" ? node.parent.offset : node.offset;
}
