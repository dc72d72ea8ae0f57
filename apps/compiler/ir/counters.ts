import { ID_RANGE, INT32, Knowledge } from "./facts.ts";
import { type Body, operation, type Statement, type Variable } from "./ir.ts";
import { bodiesOf, mapBodies } from "./traverse.ts";

/**
 * A count of neighbours cannot outgrow 32 bits, since ids are few. Saying so, with an `x | 0` that
 * changes nothing, keeps it in one vector and not two.
 */
export function boundCounters(body: Body): Body {
  const knowledge = new Knowledge();
  /** The most that each variable can stray from 0, and the loops around its declaration. */
  const counters = new Map<Variable, { most: number; depth: number }>();
  const counting = new Set<Variable>();

  function note(
    statement: Extract<Statement, { variable: Variable }>,
    loops: readonly string[],
  ): void {
    const { kind, variable, value } = statement;
    const counter = counters.get(variable) ?? { most: 0, depth: loops.length };
    counters.set(variable, counter);
    const [before, step] = value.args;
    const isStep =
      /^(add|sub)$/.test(value.op) && before.op === "read" && before.variable === variable;
    const { range, mayBeMinusZero } = knowledge.of(isStep ? step : value);
    const inside = loops.slice(counter.depth).join();
    const times = kind === "declare" || inside === "" ? 1 : inside === "scan" ? ID_RANGE.max : 0;
    const isBounded = range && !mayBeMinusZero && times > 0 && !variable.column;
    counter.most += isBounded ? Math.max(-range.min, range.max) * times : Infinity;
    if (isStep && inside === "scan") counting.add(variable);
  }

  function survey(statements: Body, loops: readonly string[]): void {
    for (const statement of statements) {
      const { kind } = statement;
      if ("variable" in statement) note(statement, loops);
      const inner = kind === "loop" || kind === "scan" ? [...loops, kind] : loops;
      for (const part of bodiesOf(statement)) survey(part, inner);
    }
  }

  const isCounter = (variable: Variable) =>
    counting.has(variable) && Number(counters.get(variable)?.most) <= INT32.max;

  function rewrite(statements: Body): Body {
    return statements.flatMap((statement): Statement[] => {
      if (statement.kind !== "assign" || !isCounter(statement.variable))
        return [mapBodies(statement, rewrite)];
      const value = operation("int32", statement.value);
      return [
        { kind: "define", node: value },
        { ...statement, value },
      ];
    });
  }

  survey(body, []);
  return rewrite(body);
}
