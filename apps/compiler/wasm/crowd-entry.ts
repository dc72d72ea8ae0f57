// The passes of a system that has neighbours. Its body runs on four members of one row of the
// sorted crowd, and takes each candidate to all four lanes. So a lane meets them in the scalar order.
import { type Buffer, ID, PLACE, type Variable } from "../ir/ir.ts";
import { assignedIn } from "../ir/traverse.ts";
import type { Procedure, Search } from "../neighbours/index.ts";
import { addressIn, gather, type Scattered, scatter } from "./access.ts";
import { Assembler } from "./assembler.ts";
import type { Entry } from "./entry.ts";
import { Flow, type Group } from "./flow.ts";
import type { Form } from "./forms.ts";
import { HeldGlobals } from "./group.ts";
import { type Bytes, I32, i32, V128 } from "./opcodes.ts";
import { writeProcedure } from "./procedure.ts";
import { sumsIn } from "./scan-body.ts";
import { type Surroundings, Values } from "./values.ts";

/** Four places, and the start and end of three runs of slots. */
const GROUP_PARAMETERS = 10;

/** Adds `run(pass, start, end)`. Gives the forms in which the body does floating-point arithmetic. */
export function addCrowdEntry(entry: Entry, search: Search): ReadonlySet<Form> {
  const { module, around } = entry;
  const code = new Assembler(["i32", "i32", "i32"]);
  const [pass, ...slice] = code.parameters;
  const add = (procedure: Procedure, call?: Bytes) => [
    ...slice.slice(0, procedure.parameters.length).flat(),
    ...module.add(writeProcedure(procedure, around.addressOf, call)),
  ];
  const group = addGroup(entry, search);
  const passes = [
    ...search.passes.map((pass) => add(pass)),
    [...entry.setUp, ...add(search.visitGroups, group.call)],
    add(search.collect),
  ];
  for (const [index, call] of passes.entries()) {
    code.when([pass, i32(index), I32.eq], () => code.emit(call));
  }
  module.add(code);
  return group.arithmetic;
}

function addGroup({ module, around: outer, forms, body, deferral }: Entry, search: Search) {
  const code = new Assembler(new Array<"i32">(GROUP_PARAMETERS).fill("i32"));
  const held = new HeldGlobals(code);
  const around: Surroundings = {
    ...outer,
    addressOf: (buffer) => held.get(outer.addressOf(buffer), "i32"),
  };
  const values = new Values(code, forms, around);
  const { unit } = values;
  const { copies, results } = search.own;
  const places = unit.byLane((lane) => [code.parameters[lane]]);
  const ownIn = (buffer: Buffer): Scattered => ({
    buffer,
    base: around.addressOf(buffer),
    indexes: places,
  });
  values.provide(PLACE, places);
  if (copies.whole("id").packing) values.provide(ID, gather(unit, ownIn(copies.whole("id"))));

  const group: Group = {
    load: ({ column }: Variable) => gather(unit, ownIn(copies.of(column as Buffer))),
    onAssign() {},
    sums: sumsIn(body, forms),
    forEachCandidate(visit) {
      const runs = code.parameters.slice(4).map((bound) => code.integer(bound));
      const [slot, end] = runs;
      const runsLeft = code.integer(i32(runs.length / 2));
      code.repeat(() => {
        code.while([slot, end, I32.ltU], () => {
          const [address] = addressIn(search.order, around.addressOf(search.order), slot);
          visit(address);
          code.set(slot, slot, i32(1), I32.add);
        });
        for (let next = 2; next < runs.length; next++) code.set(runs[next - 2], runs[next]);
        code.set(runsLeft, runsLeft, i32(1), I32.sub);
        return [runsLeft];
      });
    },
  };
  const flow = new Flow(code, values, around, group);
  const written = [...assignedIn(body)].filter(({ column }) => column);
  for (const field of written) flow.declare(field, group.load(field), undefined);
  const deferred = deferral && flow.open(deferral.label);
  flow.run(body, undefined);
  if (deferred) {
    code.when([deferred, V128.anyTrue], () => {
      for (const field of written) flow.set(field, group.load(field), deferred);
    });
    scatter(unit, ownIn(results.whole("isDeferred")), [deferred], undefined);
  }
  // A field whose assignments the lanes never come to has a result all the same.
  for (const [column, result] of results.entries()) {
    if (typeof column === "string") continue;
    const field = written.find((one) => one.column === column);
    const value = field ? flow.registersOf(field) : group.load({ type: "number", column });
    scatter(unit, ownIn(result), value, undefined);
  }
  return { call: module.add(code, held.prologue), arithmetic: values.arithmetic };
}
