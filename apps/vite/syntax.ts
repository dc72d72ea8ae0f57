import { type ESTree, parseSync } from "vite";

export type Node = ESTree.Node;

/** Text to put in the place of a node. */
export type Edit = readonly [node: ESTree.Span, text: string];

/** Parses JavaScript that a bundler has accepted or written. */
export function parseModule(code: string): ESTree.Program {
  const { program, errors } = parseSync("module.js", code, { preserveParens: false });
  if (errors.length > 0) throw new Error(`Cannot parse a bundled module: ${errors[0].message}`);
  return program;
}

export function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  for (const value of Object.values(node)) {
    if (Array.isArray(value)) for (const item of value) item?.type && children.push(item);
    else if (value?.type) children.push(value);
  }
  return children;
}

/** The node and everything in it. */
export function nodesIn(root: Node): Node[] {
  const nodes = [root];
  for (const node of nodes) for (const child of childrenOf(node)) nodes.push(child);
  return nodes;
}

/** The `name` of `a.name` or `{ name: a }`, or of a class's member. */
export function propertyOf(node: Node): string | undefined {
  if (!("computed" in node) || node.computed) return undefined;
  const key = node.type === "MemberExpression" ? node.property : "key" in node ? node.key : null;
  return key?.type === "Identifier" ? key.name : undefined;
}

/** What follows an edit keeps its line and, if the text fits, its column, so source maps hold. */
export function applyEdits(code: string, edits: readonly Edit[]): string {
  let edited = "";
  let done = 0;
  for (const [{ start, end }, text] of [...edits].sort(([a], [b]) => a.start - b.start)) {
    const lines = code.slice(start, end).split("\n");
    const last = lines.length - 1;
    const width = lines[last].length;
    edited += code.slice(done, start);
    edited += last === 0 ? text.padEnd(width) : text + "\n".repeat(last) + " ".repeat(width);
    done = end;
  }
  return edited + code.slice(done);
}
