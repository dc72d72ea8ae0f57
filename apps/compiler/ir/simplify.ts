import { Knowledge } from "./facts.ts";
import { fold } from "./fold.ts";
import { infer } from "./infer.ts";
import {
  type Body,
  type Constant,
  constant,
  isPinned,
  type Label,
  type Node,
  type Statement,
  type Variable,
} from "./ir.ts";
import { assignedIn, flatten, mapBodies, mapUses, usesOf } from "./traverse.ts";

/** The node that each variable is known to hold. Undefined where no code can be reached. */
type Held = Map<Variable, Node> | undefined;

/** Folds constants, shares equal nodes, reads variables through, and drops what nothing uses. */
export function simplify(body: Body): Body {
  const once = withoutDeadCode(new Simplifier(new Knowledge()).run(body));
  return withoutDeadCode(new Simplifier(infer(once)).run(once));
}

class Simplifier {
  readonly #replaced = new Map<Node, Node>();
  readonly #numbers = new Map<object, number>();
  readonly #constants = new Map<string, Constant>();
  /** The nodes in scope, by what they compute. */
  readonly #available = new Map<string, Node>();
  readonly #inScope = new Set<Node>();
  readonly #arrivals = new Map<Label, Held[]>();
  #held: Held = new Map();

  constructor(private readonly knowledge: Knowledge) {}

  run(body: Body): Body {
    const output: Statement[] = [];
    this.#append(body, output);
    for (const statement of output) {
      if (statement.kind !== "define") continue;
      this.#available.delete(this.#keyOf(statement.node));
      this.#inScope.delete(statement.node);
    }
    return output;
  }

  #append(body: Body, output: Statement[]): void {
    for (const written of body) {
      if (!this.#held) return;
      const statement = mapUses(written, this.#current);
      if (statement.kind === "define") this.#define(statement.node, output);
      else if (statement.kind === "if") this.#branch(statement, output);
      else if ("body" in statement) this.#enter(statement, output);
      else {
        output.push(statement);
        if ("variable" in statement) this.#held.set(statement.variable, statement.value);
        if (statement.kind !== "break") continue;
        this.#arrivals.get(statement.label)?.push(this.#held);
        this.#held = undefined;
      }
    }
  }

  readonly #current = (node: Node): Node => {
    if (node.op !== "constant") return this.#replaced.get(node) ?? node;
    const key = Object.is(node.value, -0) ? "-0" : String(node.value);
    if (!this.#constants.has(key)) this.#constants.set(key, constant(node.value));
    return this.#constants.get(key) as Constant;
  };

  #define(written: Node, output: Statement[]): void {
    const fresh = { ...written, args: written.args.map(this.#current) };
    const known = fresh.op === "read" ? this.#held?.get(fresh.variable) : undefined;
    let node = known ?? fold(fresh, this.knowledge);
    if (node.op === "constant") node = this.#current(node);
    if (node === fresh && !isPinned(node)) node = this.#available.get(this.#keyOf(node)) ?? node;
    this.#replaced.set(written, node);
    if (node !== fresh) return;
    output.push({ kind: "define", node });
    this.#available.set(this.#keyOf(node), node);
    this.#inScope.add(node);
    if (node.op === "read") this.#held?.set(node.variable, node);
  }

  #branch(statement: Statement & { kind: "if" }, output: Statement[]): void {
    const { test } = statement;
    if (test.op === "constant") {
      this.#append(test.value ? statement.yes : statement.no, output);
      return;
    }
    const before = new Map(this.#held);
    const yes = this.run(statement.yes);
    const afterYes = this.#held;
    this.#held = before;
    output.push({ ...statement, yes, no: this.run(statement.no) });
    this.#held = this.#join([afterYes, this.#held]);
  }

  #enter(statement: Extract<Statement, { body: Body }>, output: Statement[]): void {
    const { kind, label } = statement;
    const arrivals: Held[] = [];
    this.#arrivals.set(label, arrivals);
    if (kind === "block" && breaksTo(label, statement.body) === 0) {
      this.#append(statement.body, output);
      return;
    }
    if (kind !== "block")
      for (const variable of assignedIn(statement.body)) this.#held?.delete(variable);
    // A scan may end before any of its turns.
    if (kind === "scan") arrivals.push(new Map(this.#held));
    let body = this.run(statement.body);
    const last = body.at(-1);
    if (kind === "block" && last?.kind === "break" && last.label === label)
      body = body.slice(0, -1);
    output.push({ ...statement, body });
    this.#held = this.#join(kind === "block" ? [...arrivals, this.#held] : arrivals);
  }

  /** What is held on every path that meets here. */
  #join(paths: readonly Held[]): Held {
    const [first, ...others] = paths.filter((path) => path !== undefined);
    if (!first) return undefined;
    const agreed = [...first].filter(
      ([variable, node]) =>
        (node.op === "constant" || this.#inScope.has(node)) &&
        others.every((other) => other.get(variable) === node),
    );
    return new Map(agreed);
  }

  #keyOf(node: Node): string {
    const parts = node.op === "load" ? [node.buffer, ...node.args] : node.args;
    for (const part of parts)
      if (!this.#numbers.has(part)) this.#numbers.set(part, this.#numbers.size);
    return `${node.op} ${parts.map((part) => this.#numbers.get(part))}`;
  }
}

function breaksTo(label: Label, body: Body): number {
  return flatten(body).filter((one) => one.kind === "break" && one.label === label).length;
}

function withoutDeadCode(body: Body): Body {
  const all = flatten(body);
  const isRead = new Set(
    all.flatMap((one) =>
      one.kind === "define" && one.node.op === "read" ? one.node.variable : [],
    ),
  );
  const used = new Set<Node>();

  function isLive(statement: Statement): boolean {
    if (statement.kind === "define") return used.has(statement.node);
    if ("variable" in statement) {
      const { variable } = statement;
      return Boolean(variable.column || variable.isResult) || isRead.has(variable);
    }
    if (statement.kind === "if") return statement.yes.length + statement.no.length > 0;
    return (statement.kind !== "block" && statement.kind !== "scan") || statement.body.length > 0;
  }

  // Backward, so that every use of a node is met before its definition.
  function sweep(statements: Body): Body {
    const kept: Statement[] = [];
    for (const written of statements.toReversed()) {
      const statement = mapBodies(written, sweep);
      if (!isLive(statement)) continue;
      for (const node of usesOf(statement)) used.add(node);
      kept.push(statement);
    }
    return kept.reverse();
  }

  const swept = sweep(body);
  return flatten(swept).length < all.length ? withoutDeadCode(swept) : swept;
}
