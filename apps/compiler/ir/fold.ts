import { type Facts, INT32, type Knowledge, UINT32, within } from "./facts.ts";
import { constant, type Node, type Range } from "./ir.ts";
import { JAVASCRIPT, type PlainOp } from "./javascript.ts";

type Value = number | boolean;

const evaluators = new Map<string, (...args: Value[]) => Value>();

/** A simpler node with the same value in every lane, or the node itself. */
export function fold(node: Node, knowledge: Knowledge): Node {
  if (!(node.op in JAVASCRIPT)) return node;
  const values = node.args.flatMap((arg) => (arg.op === "constant" ? arg.value : []));
  if (values.length === node.args.length) return constant(evaluate(node.op as PlainOp, values));
  const facts = node.args.map((arg) => knowledge.of(arg));
  return foldLogic(node) ?? foldComparison(node, facts) ?? foldNumber(node, facts) ?? node;
}

function evaluate(op: PlainOp, values: Value[]): Value {
  const names = ["a", "b", "c"].slice(0, values.length);
  const evaluator =
    evaluators.get(op) ??
    (new Function(...names, `return ${JAVASCRIPT[op](...names)}`) as () => Value);
  evaluators.set(op, evaluator);
  return evaluator(...values);
}

function is(node: Node, value: Value): boolean {
  return node.op === "constant" && Object.is(node.value, value);
}

function foldLogic({ op, args: [a, b, c] }: Node): Node | undefined {
  switch (op) {
    case "not":
      return a.op === "not" ? a.args[0] : undefined;
    case "and":
    case "or": {
      const decides = op === "or";
      if (is(a, decides) || is(b, !decides)) return a;
      return is(b, decides) || is(a, !decides) ? b : undefined;
    }
    case "select":
      if (a.op === "constant") return a.value ? b : c;
      return b === c ? b : undefined;
    case "truthy":
      // A bool field that is read after it was written.
      return a.op === "select" && is(a.args[1], 1) && is(a.args[2], 0) ? a.args[0] : undefined;
    default:
      return undefined;
  }
}

function foldComparison({ op, args }: Node, facts: Facts[]): Node | undefined {
  const [a, b] = facts.map(({ range }) => range);
  if (!a || !b) return undefined;
  if (op === "lt" && (a.max < b.min || a.min >= b.max)) return constant(a.max < b.min);
  if (op === "le" && (a.max <= b.min || a.min > b.max)) return constant(a.max <= b.min);
  if (op !== "eq") return undefined;
  if (args[0] === args[1]) return constant(true);
  return a.max < b.min || a.min > b.max ? constant(false) : undefined;
}

function foldNumber({ op, args: [a, b] }: Node, [facts]: Facts[]): Node | undefined {
  const keptIf = (isKept: unknown) => (isKept ? a : undefined);
  const fits = (bounds: Range) => within(facts.range, bounds) && !facts.mayBeMinusZero;
  switch (op) {
    case "fround":
      return keptIf(facts.isSingle);
    case "floor":
    case "ceil":
    case "round":
    case "trunc":
      return keptIf(facts.range);
    case "int32":
      return keptIf(fits(INT32));
    case "bitOr":
      return keptIf(is(b, 0) && fits(INT32));
    case "ushr":
      return keptIf(is(b, 0) && fits(UINT32));
    case "bitAnd":
      return keptIf([0xff, 0xffff].some((max) => is(b, max) && fits({ min: 0, max })));
    case "add":
      return keptIf(is(b, 0) && facts.range && !facts.mayBeMinusZero);
    case "sub":
      return keptIf(is(b, 0));
    case "mul":
    case "div":
      return keptIf(is(b, 1));
    default:
      return undefined;
  }
}
