import type { ESTree } from "vite";
import type { Scope, Syntax } from "./scope.ts";

const TYPES_ONLY = /^(typeAnnotation|returnType|typeParameters|typeArguments|parent)$/;
const TYPE_DECLARATION = /^TS(TypeAlias|Interface)Declaration$|^TSDeclareFunction$/;

/** Visits a node and all that runs inside it. If `visit` gives false, its children are skipped. */
export function walk(
  node: Syntax,
  scope: Scope,
  visit: (node: Syntax, scope: Scope) => unknown,
): void {
  if (TYPE_DECLARATION.test(node.type) || visit(node, scope) === false) return;
  const inner = scope.within(node);
  const isComputed = "computed" in node && node.computed;
  for (const [key, value] of Object.entries(node)) {
    // The `y` of `x.y` and of `{ y: 1 }` refers to nothing.
    const isLabel = (key === "property" || key === "key") && !isComputed;
    if (typeof value !== "object" || isLabel || TYPES_ONLY.test(key)) continue;
    for (const child of Array.isArray(value) ? value : [value]) {
      if (typeof child?.type === "string") walk(child, inner, visit);
    }
  }
}

/** An expression without the TypeScript around it, such as `as const`. */
export function bare<Node extends Syntax>(node: Node): Node {
  switch (node.type) {
    case "TSAsExpression":
    case "TSSatisfiesExpression":
    case "TSNonNullExpression":
    case "TSTypeAssertion":
    case "TSInstantiationExpression":
      return bare(node.expression as Syntax) as Node;
    default:
      return node;
  }
}

/** What an assignment, `++`, `--` or `delete` changes. */
export function targetOf(node: Syntax): Syntax | undefined {
  if (node.type === "AssignmentExpression") return bare(node.left);
  const isDelete = node.type === "UnaryExpression" && node.operator === "delete";
  return isDelete || node.type === "UpdateExpression" ? bare(node.argument) : undefined;
}

/** What a call calls, as in `Object.freeze`. The owner is left out unless it is a plain name. */
export function methodOf({ callee }: ESTree.CallExpression): string {
  if (callee.type !== "MemberExpression" || callee.computed) return "";
  const { object, property } = callee;
  return `${object.type === "Identifier" ? object.name : ""}.${property.name}`;
}
