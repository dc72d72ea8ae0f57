import type { Body, Label, Statement } from "../ir/ir.ts";
import { flatten, mapBodies } from "../ir/traverse.ts";
import { costOf } from "./cost.ts";
import type { Forms } from "./forms.ts";

/** Beside a branch that costs this much, a false start costs little. */
const HEAVY = 100;
/** Beyond this, masks are too small a share of the work to be worth a second copy of it. */
const LARGEST = 300;

const LEAVE: Statement = { kind: "serial", site: -1 };

/**
 * A body for four members side by side, without the heavy branches. Where some lane would take one,
 * or break to `deferred`, a `serial` statement hands all four to the full body, which starts again.
 * What is left needs few masks and stays in registers. Undefined if there is nothing to gain.
 */
export function fastPathOf(
  body: Body,
  deferred: Label | undefined,
  forms: Forms,
): Body | undefined {
  const isHeavy = (part: Body) => costOf(part, forms) >= HEAVY;

  function trim(statements: Body): Body {
    const kept: Statement[] = [];
    for (const [index, statement] of statements.entries()) {
      if (statement.kind !== "if") {
        const defers = statement.kind === "break" && statement.label === deferred;
        kept.push(defers ? LEAVE : mapBodies(statement, trim));
        continue;
      }
      const { yes, no } = statement;
      // After an early return, the rest is as good as an `else`. A check before it is not the fast way.
      const last = yes.at(-1);
      const returns = last?.kind === "break" && last.label !== deferred;
      if (isHeavy(yes)) kept.push({ ...statement, yes: [LEAVE], no: [] }, ...trim(no));
      else if (isHeavy(returns ? [...no, ...statements.slice(index + 1)] : no)) {
        kept.push({ ...statement, yes: [], no: [LEAVE] }, ...trim(yes));
        if (returns) break;
      } else kept.push(mapBodies(statement, trim));
    }
    return kept;
  }

  // An array's elements are stored at once, so there is no starting again after one.
  if (flatten(body).some(({ kind }) => kind === "store")) return undefined;
  const fast = trim(body);
  return costOf(fast, forms) <= LARGEST ? fast : undefined;
}
