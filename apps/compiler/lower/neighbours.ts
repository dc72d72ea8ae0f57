// `neighbours`, as a scan over candidates of which the near ones run the loop's body.
import { ID_RANGE } from "../ir/facts.ts";
import { type Buffer, constant, ID, type Node, newCandidate, PLACE, RANGES } from "../ir/ir.ts";
import { CrowdPlan, scratch } from "../neighbours/crowd-plan.ts";
import type { CrowdEngine } from "../neighbours/engine.ts";
import { type At, refuse } from "../refusal.ts";
import { columnNamed, copiedFields } from "./fields.ts";
import type { Unit } from "./unit.ts";
import { type Definition, number, readOnly, type Structure, type Value } from "./values.ts";

/** What the option `neighbours` says. */
export interface NeighbourSource {
  readonly at: Definition;
  readonly components: ReadonlyMap<string, Definition>;
  /** Whether they are known to be the system's own entities, so that one sort serves for both. */
  readonly isOwnSet: boolean;
  readonly engine: CrowdEngine;
}

/** The two crowds of a system, which may be one. */
export class Neighbourhood {
  readonly own = new CrowdPlan("own");
  readonly others: CrowdPlan;

  constructor(readonly source: NeighbourSource) {
    this.others = source.isOwnSet ? this.own : new CrowdPlan("others");
  }

  /** The columns of `x` and `y`. */
  axes(unit: Unit): Buffer[] {
    return ["x", "y"].map((key) => columnNamed(unit, this.source.at, key));
  }
}

/** The radius, and then the rows in a unit of distance. */
export function reachOf({ setting }: Unit): Buffer {
  return scratch(setting.manifest, "reach", "f64", 0, 2);
}

export function neighboursOf(unit: Unit, neighbourhood: Neighbourhood | undefined): Structure {
  const member = (key: string, at: At) =>
    refuse(at, `it asks neighbours for "${key}". Loop with "for (const other of neighbours)".`);
  return {
    kind: "object",
    label: "neighbours",
    keys: [],
    member,
    scan(visit, at) {
      if (neighbourhood) return scan(unit, neighbourhood, visit);
      refuse(
        at,
        'it uses "neighbours" without the option. Add neighbours: { at: Position, within: 16 }.',
      );
    },
  };
}

function scan(
  unit: Unit,
  neighbourhood: Neighbourhood,
  visit: Parameters<Required<Structure>["scan"]>[0],
): void {
  const { code } = unit;
  const { own, others } = neighbourhood;
  const axes = neighbourhood.axes(unit);
  const positionOf = ({ copies }: CrowdPlan, place: Node) =>
    axes.map((column) => code.load(copies.of(column), place, RANGES[column.type]));
  const from = positionOf(own, PLACE);
  const within = code.load(reachOf(unit), constant(0), undefined);
  const withinSquared = code.op("mul", within, within);
  const candidate = newCandidate();
  const label = Symbol();

  function turn(): void {
    const [dx, dy] = positionOf(others, candidate).map((to, axis) =>
      code.op("sub", to, from[axis]),
    );
    const distanceSquared = code.op("add", code.op("mul", dx, dx), code.op("mul", dy, dy));
    const id = code.load(others.copies.whole("id"), candidate, ID_RANGE);
    const isSelf = own === others ? code.op("eq", candidate, PLACE) : code.op("eq", id, ID);
    const isNear = code.op("lt", distanceSquared, withinSquared);
    const isNeighbour = code.op("and", isNear, code.op("not", isSelf));
    const other = neighbour(unit, neighbourhood, [candidate, id, dx, dy, distanceSquared]);
    code.branch(isNeighbour, () => visit(other, label));
  }
  unit.copies.inLoop(() => code.push({ kind: "scan", label, candidate, body: code.capture(turn) }));
}

/** `nodes` are its place, and then the numbers that every neighbour has. */
function neighbour(unit: Unit, neighbourhood: Neighbourhood, nodes: readonly Node[]): Structure {
  const { others, source } = neighbourhood;
  const [place, id, dx, dy, distanceSquared] = nodes;
  const members = new Map<string, Value>(
    Object.entries({ id, dx, dy, distanceSquared }).map(([key, node]) => [key, number(node)]),
  );
  const copyOf = (column: Buffer) => others.copies.of(column);
  for (const [key, component] of source.components) {
    members.set(key, copiedFields(unit, component, { id, place, copyOf }));
  }
  function member(key: string) {
    const value = members.get(key);
    return value && readOnly(() => value, "Copy it to a variable.");
  }
  const handle = { nodes, open: (held: readonly Node[]) => neighbour(unit, neighbourhood, held) };
  return { kind: "object", label: "a neighbour", keys: [...members.keys()], member, handle };
}
