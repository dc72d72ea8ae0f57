// A scan's turn is the hottest code of a system, so it is worth these two ways to need fewer masks.
import type { Body, Node, Variable } from "../ir/ir.ts";
import { exitsOf, flatten, mapBodies } from "../ir/traverse.ts";
import type { Forms } from "./forms.ts";

/** `if (test) continue; rest` becomes `if (!test) { rest }`, so that no lanes have to be collected. */
export function withoutSkips(body: Body): Body {
  return body.map((written) => {
    const statement = mapBodies(written, withoutSkips);
    if (statement.kind !== "block") return statement;
    const nest = (statements: Body): Body => {
      const at = statements.findIndex((one) => exitsOf([one]).has(statement.label));
      const skip = statements[at];
      const last = skip?.kind === "if" ? skip.yes.at(-1) : undefined;
      if (skip?.kind !== "if" || last?.kind !== "break" || last.label !== statement.label)
        return statements;
      const no = [...skip.no, ...nest(statements.slice(at + 1))];
      return [...statements.slice(0, at), { ...skip, yes: skip.yes.slice(0, -1), no }];
    };
    return { ...statement, body: nest(statement.body) };
  });
}

/** `before + term` or `before - term`, where `before` was read from the variable that gets it. */
interface Step {
  readonly op: "add" | "sub";
  readonly before: Node;
  readonly term: Node;
}

/** The step that a value is, if one instruction on the variable's own form gives it. */
export function stepOf(variable: Variable, value: Node, forms: Forms): Step | undefined {
  const form = forms.ofVariable(variable);
  const narrowing = { single: "fround", word: "int32", wide: undefined, mask: undefined }[form];
  const sum = value.op === narrowing ? value.args[0] : value;
  const { op } = sum;
  const [before, term] = sum.args;
  if ((op !== "add" && op !== "sub") || before.op !== "read" || before.variable !== variable)
    return undefined;
  return form === "wide" || forms.canCompute(sum, form) ? { op, before, term } : undefined;
}

/**
 * The local variables that only start at a constant and take steps. None is ever -0, the one number
 * that adding 0 changes. So lanes that do not take a step can add 0, which is cheaper than a blend.
 */
export function sumsIn(body: Body, forms: Forms): Set<Variable> {
  const assignments = flatten(body).filter((statement) => "variable" in statement);
  const sums = new Set(assignments.map(({ variable }) => variable));
  for (const { variable, value } of assignments) {
    const isStart = value.op === "constant" && !Object.is(value.value, -0);
    if (variable.column || !(isStart || stepOf(variable, value, forms))) sums.delete(variable);
  }
  return sums;
}
