import {
  type Body,
  constant,
  isLibraryOp,
  type Node,
  type Operation,
  operation,
  type Statement,
  type Variable,
} from "./ir.ts";
import { flatten, mapBodies, mapUses } from "./traverse.ts";

/** These give a whole number if all their operands are whole, and are rounded otherwise. */
const KEEP_WHOLE = new Set(
  "add sub mul rem neg abs min max sign floor ceil round trunc".split(" "),
);
const COMPARISONS = new Set(["lt", "le", "eq"]);

/**
 * `precision: "f32"`: puts `fround` around each floating-point operation and its operands.
 * What is whole depends on the text alone, so that a reader can tell and no later stage can change it.
 */
export function roundTo32Bits(body: Body): Body {
  const floats = findFloats(body);
  const replaced = new Map<Node, Node>();
  const current = (node: Node) => replaced.get(node) ?? node;

  function rewrite(statement: Statement): Statement[] {
    if (statement.kind !== "define") return [mapBodies(mapUses(statement, current), rewriteAll)];
    const { node } = statement;
    const steps: Node[] = [];
    const rounded = (value: Node) => {
      if (value.op === "constant") return constant(Math.fround(value.value as number));
      steps.push(operation("fround", value));
      return steps[steps.length - 1];
    };
    const isRounded = isFloatingPoint(node, floats);
    const args = node.args.map(current).map((arg) => (isRounded ? rounded(arg) : arg));
    steps.push({ ...node, args });
    if (isRounded && node.type === "number") rounded(steps[steps.length - 1]);
    replaced.set(node, steps[steps.length - 1]);
    return steps.map((step) => ({ kind: "define", node: step }));
  }

  const rewriteAll = (statements: Body): Body => statements.flatMap(rewrite);
  return rewriteAll(body);
}

type Floats = Set<Node | Variable>;

function isFloatingPoint(node: Node, floats: Floats): boolean {
  const { op, args } = node;
  if ((node as Operation).isExact) return false;
  if (op === "div" || op === "sqrt" || isLibraryOp(op)) return true;
  return (KEEP_WHOLE.has(op) || COMPARISONS.has(op)) && args.some((arg) => isFloat(arg, floats));
}

function isFloat(node: Node, floats: Floats): boolean {
  if (node.op === "constant") return node.type === "number" && !Number.isInteger(node.value);
  return floats.has(node);
}

/** The numbers that are not whole. A variable is one of them if anything assigned to it is. */
export function findFloats(body: Body): Floats {
  const floats: Floats = new Set();
  const givesFloat = (node: Node): boolean => {
    const { op, args } = node;
    if (op === "read")
      return node.variable.column ? !node.variable.range : floats.has(node.variable);
    if (op === "load") return !node.range;
    if (op === "select" || KEEP_WHOLE.has(op)) return args.some((arg) => isFloat(arg, floats));
    return op === "div" || op === "sqrt" || op === "fround" || isLibraryOp(op);
  };
  const statements = flatten(body);
  for (let found = -1; found < floats.size; ) {
    found = floats.size;
    for (const statement of statements) {
      if (statement.kind === "define" && givesFloat(statement.node)) floats.add(statement.node);
      if ("variable" in statement && isFloat(statement.value, floats))
        floats.add(statement.variable);
    }
  }
  return floats;
}
