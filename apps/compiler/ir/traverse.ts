import {
  type Argument,
  type Body,
  isPinned,
  type Label,
  type Node,
  type Statement,
  type Variable,
} from "./ir.ts";

export function bodiesOf(statement: Statement): Body[] {
  if (statement.kind === "if") return [statement.yes, statement.no];
  return "body" in statement ? [statement.body] : [];
}

/** Every statement, those inside others included, in the order that they are written. */
export function flatten(body: Body, all: Statement[] = []): Statement[] {
  for (const statement of body) {
    all.push(statement);
    for (const inner of bodiesOf(statement)) flatten(inner, all);
  }
  return all;
}

/** The statement with `change` applied to the bodies inside it. */
export function mapBodies(statement: Statement, change: (body: Body) => Body): Statement {
  if (statement.kind === "if") {
    return { ...statement, yes: change(statement.yes), no: change(statement.no) };
  }
  return "body" in statement ? { ...statement, body: change(statement.body) } : statement;
}

/** The statement with `change` applied to the nodes that it uses itself. Not for a `define`. */
export function mapUses(statement: Statement, change: (node: Node) => Node): Statement {
  switch (statement.kind) {
    case "declare":
    case "assign":
      return { ...statement, value: change(statement.value) };
    case "store":
      return { ...statement, index: change(statement.index), value: change(statement.value) };
    case "if":
      return { ...statement, test: change(statement.test) };
    case "call":
      return { ...statement, args: statement.args.map(change) };
    case "serial": {
      const { effect } = statement;
      if (!effect) return statement;
      const args = effect.args.map((argument) => mapArgument(argument, change));
      return { ...statement, effect: { ...effect, args } };
    }
    default:
      return statement;
  }
}

export function usesOf(statement: Statement): readonly Node[] {
  if (statement.kind === "define") return statement.node.args;
  const uses: Node[] = [];
  mapUses(statement, (node) => {
    uses.push(node);
    return node;
  });
  return uses;
}

function mapArgument(argument: Argument, change: (node: Node) => Node): Argument {
  if ("node" in argument) return { ...argument, node: change(argument.node) };
  if (argument.kind === "text") return argument;
  if (argument.kind !== "values") {
    return { ...argument, values: argument.values && mapArgument(argument.values, change) };
  }
  const entries = [...argument.values].map(
    ([key, one]) => [key, mapArgument(one, change)] as const,
  );
  return { ...argument, values: new Map(entries) };
}

export function assignedIn(body: Body): Set<Variable> {
  return new Set(flatten(body).flatMap((one) => ("variable" in one ? one.variable : [])));
}

/** The nodes that a body uses and does not define. */
export function inputsOf(body: Body): Set<Node> {
  const all = flatten(body);
  const inputs = new Set(all.flatMap(usesOf));
  for (const one of all) if (one.kind === "define") inputs.delete(one.node);
  return inputs;
}

/** The labels outside a body that it can break to. */
export function exitsOf(body: Body): Set<Label> {
  const all = flatten(body);
  const exits = new Set(all.flatMap((one) => (one.kind === "break" ? one.label : [])));
  for (const one of all) if ("body" in one) exits.delete(one.label);
  return exits;
}

const uniformity = new WeakMap<Node, boolean>();

/** Whether it is the same for every entity, throughout one run of the system. */
export function isUniform(node: Node): boolean {
  let answer = uniformity.get(node);
  answer ??= node.op !== "id" && !isPinned(node) && node.args.every(isUniform);
  uniformity.set(node, answer);
  return answer;
}
