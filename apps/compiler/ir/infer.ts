import { ANY, either, type Facts, INT32, Knowledge, UINT32, whole } from "./facts.ts";
import type { Body, Node, Range, Statement, Variable } from "./ir.ts";
import { bodiesOf } from "./traverse.ts";

/** A range that is still growing after this many rounds jumps to the next size of integer. */
const PATIENCE = 3;

/** Finds what is true of each variable throughout, from everything that is assigned to it. */
export function infer(body: Body): Knowledge {
  const variables = new Map<Variable, Facts>();
  for (let round = 0; ; round++) {
    const knowledge = new Knowledge(variables);
    let hasChanged = false;

    const visit = (statements: Body) => {
      const truths: Node[] = [];
      for (const statement of statements) {
        for (const inner of bodiesOf(statement)) visit(inner);
        truths.push(...truthsAfter(statement));
        if (!("variable" in statement) || statement.variable.column) continue;
        const { kind, variable, value } = statement;
        // Only an assignment is masked, and so bounded in the lanes that have left the loop.
        const assigned = bounded(value, kind === "assign" ? truths : [], knowledge);
        const before = variables.get(variable);
        const after = before ? either(before, assigned) : assigned;
        if (before && isSame(before, after)) continue;
        variables.set(variable, before && round >= PATIENCE ? widened(before, after) : after);
        hasChanged = true;
      }
    };
    visit(body);
    if (!hasChanged) return knowledge;
  }
}

/** The test of a loop, which is written `if (!test) break`. */
function truthsAfter(statement: Statement): readonly Node[] {
  const leaves = statement.kind === "if" && statement.yes.at(-1)?.kind === "break";
  return leaves && statement.test.op === "not" ? statement.test.args : [];
}

/** A counter's next value stays near its limit: if `i < n`, then `i + 1` is at most `n + 1`. */
function bounded(value: Node, truths: readonly Node[], knowledge: Knowledge): Facts {
  const facts = knowledge.of(value);
  if (!facts.range || (value.op !== "add" && value.op !== "sub")) return facts;
  const [counter, step] = value.args;
  if (step.op !== "constant") return facts;
  const change = value.op === "add" ? Number(step.value) : -step.value;
  let { min, max } = facts.range;
  for (const { op, args } of truths) {
    if (op !== "lt" && op !== "le") continue;
    const [low, high] = args.map((arg) => knowledge.of(arg).range);
    if (args[0] === counter && high) max = Math.min(max, high.max + change);
    if (args[1] === counter && low) min = Math.max(min, low.min + change);
  }
  return min <= max ? whole({ min, max }, facts.mayBeMinusZero) : facts;
}

function widened({ range: before }: Facts, after: Facts): Facts {
  const { range } = after;
  if (!range || !before) return after;
  const wider: Range = {
    min: range.min === before.min ? range.min : range.min >= 0 ? 0 : INT32.min,
    max: range.max === before.max ? range.max : range.max <= INT32.max ? INT32.max : UINT32.max,
  };
  if (wider.min > range.min || wider.max < range.max) return ANY;
  const facts = whole(wider, after.mayBeMinusZero);
  return { ...facts, isSingle: facts.isSingle && after.isSingle };
}

function isSame(a: Facts, b: Facts): boolean {
  return (
    a.isSingle === b.isSingle &&
    a.range?.min === b.range?.min &&
    a.range?.max === b.range?.max &&
    !a.mayBeMinusZero === !b.mayBeMinusZero
  );
}
