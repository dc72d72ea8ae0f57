import type { Body, Node, Statement } from "../ir/ir.ts";
import { flatten, isUniform } from "../ir/traverse.ts";
import type { Forms } from "./forms.ts";
import { needsRoutine } from "./values.ts";

const OPS: Partial<Record<Node["op"], number>> = { read: 0, fround: 0, div: 4, sqrt: 4, load: 4 };
const STATEMENTS: Partial<Record<Statement["kind"], number>> = {
  loop: 100,
  scan: 100,
  store: 8,
  serial: 0,
};
const ROUTINE = 50;

/** Roughly how many instructions it takes to run all of a body for four lanes. */
export function costOf(body: Body, forms: Forms): number {
  let cost = 0;
  for (const statement of flatten(body)) {
    if (statement.kind !== "define") cost += STATEMENTS[statement.kind] ?? 2;
    else if (isUniform(statement.node)) continue;
    else cost += needsRoutine(statement.node, forms) ? ROUTINE : (OPS[statement.node.op] ?? 1);
  }
  return cost;
}
