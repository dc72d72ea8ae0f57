import { childrenOf, type Edit, type Node, propertyOf } from "./syntax.ts";

/** What the language calls unasked. */
const IMPLICIT = ["toString", "valueOf", "then", "next", "handleEvent"];

/** A piece of the library that stays out until live code makes it necessary. */
interface Waiting {
  readonly node: Node;
  readonly isNeeded: () => boolean;
  /** What stands in its place if it is never needed. */
  readonly filler: string;
}

/**
 * Finds what a bundler cannot: a library's methods that nothing names, its branches for classes that
 * nothing makes, and all that only those use. It goes by names alone, so in doubt it keeps.
 *
 * It also puts in the `standIns`, for statements at any depth, and leaves out what only those used.
 *
 * The library must not compute the names of its methods, nor declare things for their side effects.
 */
export function findDeadCode(
  library: readonly Node[],
  users: readonly Node[],
  typeFlags: ReadonlySet<string>,
  standIns: ReadonlyMap<Node, string> = new Map(),
): Edit[] {
  const variables = new Set<string>();
  const properties = new Set(IMPLICIT);
  /** The properties that may have been given a value. */
  const written = new Set<string>();
  const declared = new Set(library.map(declaredBy));
  const replaced: Edit[] = [];
  let waiting: Waiting[] = [];

  function wait(node: Node, isNeeded: () => boolean, filler = ""): void {
    waiting.push({ node, isNeeded, filler });
  }

  /** False for a test such as `material.isSpriteMaterial`, while nothing sets that flag. */
  function mayHold(test: Node): boolean {
    if (test.type === "LogicalExpression") {
      const [left, right] = [mayHold(test.left), mayHold(test.right)];
      return test.operator === "&&" ? left && right : left || right;
    }
    if (test.type === "BinaryExpression" && test.operator === "===") {
      return test.right.type === "Literal" && test.right.value === true ? mayHold(test.left) : true;
    }
    const flag = propertyOf(test) ?? "";
    return !typeFlags.has(flag) || written.has(flag);
  }

  /** Notes the names in a node itself, and gives the children that are left to read. */
  function note(node: Node): Node[] {
    const children = childrenOf(node);
    if (node.type === "Identifier") variables.add(node.name);
    if (node.type === "AssignmentExpression") written.add(propertyOf(node.left) ?? "");
    const name = stringIn(node) ?? propertyOf(node);
    if (name === undefined) return children;
    properties.add(name);
    if (node.type === "MemberExpression") return [node.object];
    written.add(name);
    return "key" in node && "value" in node && node.value ? [node.value] : [];
  }

  function readUser(node: Node): void {
    note(node).forEach(readUser);
  }

  function readLibrary(node: Node): void {
    const standIn = standIns.get(node);
    if (standIn !== undefined) {
      replaced.push([node, standIn]);
      return;
    }
    for (const child of note(node)) {
      const method = methodIn(child);
      const name = child.type === "FunctionDeclaration" ? declaredBy(child) : undefined;
      if (method) wait(child, () => properties.has(method), ";");
      else if (name) wait(child, () => variables.has(name));
      else if (node.type === "IfStatement" && child === node.consequent) {
        wait(child, () => mayHold(node.test), "{}");
      } else readLibrary(child);
    }
  }

  users.forEach(readUser);
  // Users have their own. No object of the library is ever written out.
  properties.delete("toJSON");
  for (const statement of library) {
    const name = declaredBy(statement) ?? extendedBy(statement);
    wait(statement, () => name === undefined || !declared.has(name) || variables.has(name));
  }
  for (let isGrowing = true; isGrowing; ) {
    const round = waiting;
    waiting = [];
    isGrowing = false;
    for (const piece of round) {
      if (piece.isNeeded()) {
        readLibrary(piece.node);
        isGrowing = true;
      } else waiting.push(piece);
    }
  }
  return [...replaced, ...waiting.map(({ node, filler }): Edit => [node, filler])];
}

/** The name of a function, a class or a lone variable. */
export function declaredBy(node: Node): string | undefined {
  if (node.type === "FunctionDeclaration" || node.type === "ClassDeclaration") return node.id?.name;
  if (node.type !== "VariableDeclaration" || node.declarations.length > 1) return undefined;
  const [{ id }] = node.declarations;
  return id.type === "Identifier" ? id.name : undefined;
}

/** The `Track` of `Track.prototype.kind = "number";`. */
export function extendedBy(node: Node): string | undefined {
  let target: Node | undefined = assignmentIn(node)?.left;
  while (target?.type === "MemberExpression") target = target.object;
  return target?.type === "Identifier" ? target.name : undefined;
}

/** The name of a class's method, or of one written `this.name = function () {};`. */
function methodIn(node: Node): string | undefined {
  if (node.type === "MethodDefinition") {
    return node.kind === "constructor" ? undefined : propertyOf(node);
  }
  const { left, right } = assignmentIn(node) ?? {};
  const isOwn = left?.type === "MemberExpression" && left.object.type === "ThisExpression";
  return isOwn && right?.type === "FunctionExpression" ? propertyOf(left) : undefined;
}

function assignmentIn(node: Node) {
  const expression = node.type === "ExpressionStatement" ? node.expression : undefined;
  return expression?.type === "AssignmentExpression" ? expression : undefined;
}

function stringIn(node: Node): string | undefined {
  if (node.type === "TemplateElement") return node.value.raw;
  return node.type === "Literal" && typeof node.value === "string" ? node.value : undefined;
}
