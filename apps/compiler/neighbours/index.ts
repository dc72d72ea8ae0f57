// Gives a system that has neighbours the engine's own sort and search, compiled for its fields.
import { type Body, type Buffer, ID, type Variable } from "../ir/ir.ts";
import { simplify } from "../ir/simplify.ts";
import { assignedIn, flatten, usesOf } from "../ir/traverse.ts";
import { atStartOf } from "../lower/index.ts";
import type { Neighbourhood } from "../lower/neighbours.ts";
import { type Setting, Unit } from "../lower/unit.ts";
import { callable, demand, NOTHING, number, type Value } from "../lower/values.ts";
import type { FunctionSource } from "../source/constants.ts";
import { type CrowdPlan, scratch } from "./crowd-plan.ts";
import { crowdValue } from "./crowd-value.ts";

/** A function of whole numbers that runs one lane, and gives nothing. */
export interface Procedure {
  readonly parameters: readonly Variable[];
  readonly body: Body;
}

/** All that is added to the body. The passes and `visitGroups` take a slice's start and end. */
export interface Search {
  readonly own: CrowdPlan;
  /** The place of each of the system's entities, by id. */
  readonly places: Buffer;
  /** The place in each slot of the neighbours' crowd. */
  readonly order: Buffer;
  readonly passes: readonly Procedure[];
  readonly collect: Procedure;
  readonly visitGroups: Procedure;
  readonly visitCandidates: Procedure;
}

export interface SearchSource {
  readonly neighbourhood: Neighbourhood;
  readonly body: Body;
  readonly precision: string;
  readonly deferred: Buffer | undefined;
}

export function compileSearch(setting: Setting, source: SearchSource): Search {
  const { neighbourhood, precision, deferred } = source;
  const { own, others } = neighbourhood;
  const { manifest } = setting;
  const { engine } = neighbourhood.source;
  const plans = [...new Set([own, others])];
  layOut(setting, source, plans);

  /** `source` takes the crowds, then what a `call` statement runs if it `calls`, then numbers. */
  function procedure(source: FunctionSource, crowds: CrowdPlan[], calls = false): Procedure {
    const unit = new Unit(setting);
    const { code } = unit;
    const axes = neighbourhood.axes(unit);
    const args: Value[] = crowds.map((plan) =>
      crowdValue(unit, { engine, plan, axes, precision, deferred }),
    );
    const call = callable((given, at) => {
      code.push({ kind: "call", args: given.map((one) => demand("number", one, at)) });
      return NOTHING;
    });
    if (calls) args.push(call);
    const parameters = source.syntax.params
      .slice(args.length)
      .map((): Variable => ({ type: "number" }));
    args.push(...parameters.map((parameter) => number(code.read(parameter))));
    setting.inline(unit, source).call(args, atStartOf(source), true);
    return { parameters, body: simplify(code.body) };
  }

  const { passes, collect, visitGroups, visitCandidates } = engine;
  return {
    own,
    passes: plans.flatMap((plan) => passes.map((pass) => procedure(pass, [plan]))),
    collect: procedure(collect, [own]),
    visitGroups: procedure(visitGroups, [own, others], true),
    visitCandidates: procedure(visitCandidates, [own, others], true),
    places: scratch(manifest, "own.places", "i32", 1),
    order: scratch(manifest, `${others.name}.order`, "i32", 1),
  };
}

/** A crowd copies only what the simplified body still reads. */
function layOut({ manifest }: Setting, source: SearchSource, plans: readonly CrowdPlan[]): void {
  const { neighbourhood, body, deferred } = source;
  const { copies, results } = neighbourhood.own;
  const wanted = new Set(
    plans.flatMap((plan) => [plan.copies.whole("row"), plan.copies.whole("column")]),
  );
  for (const statement of flatten(body)) {
    const node = statement.kind === "define" ? statement.node : undefined;
    if (node?.op === "load") wanted.add(node.buffer);
    if (node?.op === "read" && node.variable.column) wanted.add(copies.of(node.variable.column));
    if (statement.kind !== "serial" && usesOf(statement).includes(ID))
      wanted.add(copies.whole("id"));
  }
  for (const { column } of assignedIn(body)) {
    if (column) wanted.add(copies.of(column)).add(results.of(column));
  }
  if (deferred) wanted.add(results.whole("isDeferred"));
  for (const records of plans.flatMap((plan) => [plan.copies, plan.results])) {
    records.layOut(manifest, (field) => wanted.has(field));
  }
}
