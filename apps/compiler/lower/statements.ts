import type { ESTree } from "vite";
import { constant, type Label, type Node, type Variable } from "../ir/ir.ts";
import { refuse } from "../refusal.ts";
import type { Syntax } from "../source/scope.ts";
import { walk } from "../source/walk.ts";
import { bind, reserve } from "./bindings.ts";
import { condition, expression, perform } from "./expressions.ts";
import { atNode, type Frame, inBlock, localNamed, unsupported } from "./frame.ts";
import { elementOf } from "./members.ts";
import { choose, equal } from "./operators.ts";
import { demand, NOTHING, number, readOnly, type Structure, type Value } from "./values.ts";

export function statements(frame: Frame, list: readonly Syntax[]): void {
  const { unit, call, locals } = frame;
  reserve(frame, list);
  for (const syntax of list) {
    if (syntax.type !== "FunctionDeclaration" || !syntax.id) continue;
    const helper = unit.setting.inline(
      unit,
      { ...call.source, syntax, name: syntax.id.name },
      locals,
    );
    locals.places.set(
      syntax.id.name,
      readOnly(() => helper, "Give the other function another name."),
    );
  }
  for (const syntax of list) statement(frame, syntax);
}

/** `name` is the label before it. */
function statement(frame: Frame, node: Syntax, name?: string): void {
  const { code } = frame.unit;
  switch (node.type) {
    case "ExpressionStatement":
      perform(frame, node.expression);
      break;
    case "VariableDeclaration":
      declare(frame, node);
      break;
    case "BlockStatement":
      statements(inBlock(frame), node.body);
      break;
    case "IfStatement": {
      const { test, consequent, alternate } = node;
      code.branch(
        condition(frame, test),
        () => statement(frame, consequent),
        () => alternate && statement(frame, alternate),
      );
      break;
    }
    case "ForStatement":
    case "WhileStatement":
    case "DoWhileStatement":
      testedLoop(inBlock(frame), node, name);
      break;
    case "ForOfStatement":
      loopOver(frame, node, name);
      break;
    case "SwitchStatement":
      switchOn(frame, node);
      break;
    case "LabeledStatement":
      block(frame, (exit) => {
        const { name: label } = node.label;
        statement(inBlock(frame, { name: label, takesBreak: false, exit }), node.body, label);
      });
      break;
    case "BreakStatement":
    case "ContinueStatement":
      code.push({ kind: "break", label: destinationOf(frame, node) });
      break;
    case "ReturnStatement":
      leave(frame, node);
      break;
    case "FunctionDeclaration":
    case "EmptyStatement":
    case "TSTypeAliasDeclaration":
    case "TSInterfaceDeclaration":
      break;
    default:
      unsupported(frame, node);
  }
}

function declare(frame: Frame, node: ESTree.VariableDeclaration): void {
  const { kind } = node;
  if (kind !== "const" && kind !== "let") {
    refuse(atNode(frame, node), `it declares with "${kind}". Use const or let.`);
  }
  for (const { id, init } of node.declarations) {
    bind(frame, id, init ? expression(frame, init) : undefined, kind);
  }
}

function leave(frame: Frame, node: ESTree.ReturnStatement): void {
  const { argument } = node;
  const { code } = frame.unit;
  const { returns, label } = frame.call;
  const jump = { kind: "break", label } as const;
  if (returns) {
    const value = argument ? expression(frame, argument) : NOTHING;
    returns.push({ value, at: atNode(frame, argument ?? node), jump, body: code.body });
  } else if (argument) perform(frame, argument);
  code.push(jump);
}

function destinationOf(
  { targets }: Frame,
  node: ESTree.BreakStatement | ESTree.ContinueStatement,
): Label {
  const exit = node.type === "BreakStatement" ? "exit" : "next";
  const target = targets.find(
    (one) => one[exit] && (node.label ? one.name === node.label.name : one.takesBreak),
  );
  return target?.[exit] as Label;
}

function block(
  { unit: { code } }: Frame,
  write: (exit: Label) => void,
  kind: "block" | "loop" = "block",
): void {
  const label: Label = Symbol();
  code.push({ kind, label, body: code.capture(() => write(label)) });
}

interface LoopParts {
  /** Each of these gives a test to go on, or nothing. */
  before?(): Node | undefined;
  body(frame: Frame): void;
  after?(): Node | undefined;
}

function loop(frame: Frame, name: string | undefined, { before, body, after }: LoopParts): void {
  const { code } = frame.unit;
  function turn(exit: Label): void {
    const goOnIf = (test: Node | undefined) =>
      test && code.branch(code.op("not", test), () => code.push({ kind: "break", label: exit }));
    goOnIf(before?.());
    block(frame, (next) => body(inBlock(frame, { name, takesBreak: true, exit, next })));
    goOnIf(after?.());
  }
  frame.unit.copies.inLoop(() => block(frame, turn, "loop"));
}

function testedLoop(
  frame: Frame,
  node: ESTree.ForStatement | ESTree.WhileStatement | ESTree.DoWhileStatement,
  name: string | undefined,
): void {
  const test = () => (node.test ? condition(frame, node.test) : undefined);
  const body = (inner: Frame) => statement(inner, node.body);
  if (node.type !== "ForStatement") {
    loop(
      frame,
      name,
      node.type === "WhileStatement" ? { before: test, body } : { body, after: test },
    );
    return;
  }
  const { init, update } = node;
  if (init?.type === "VariableDeclaration") declare(frame, init);
  else if (init) perform(frame, init);
  loop(frame, name, { before: test, body, after: () => void (update && perform(frame, update)) });
}

function loopOver(frame: Frame, node: ESTree.ForOfStatement, name: string | undefined): void {
  const { unit } = frame;
  const { code } = unit;
  const { left } = node;
  const at = atNode(frame, node.right);
  const array = expression(frame, node.right);
  const problem =
    'it loops over what is not an array. Write "for (const element of array)", or count.';
  if (array.kind !== "object" || left.type !== "VariableDeclaration" || node.await)
    refuse(at, problem);
  const turn = (inner: Frame, element: Value) => {
    bind(inner, left.declarations[0].id, element, left.kind === "const" ? "const" : "let");
    statement(inner, node.body);
  };
  if (array.scan) {
    array.scan((other, exit) => {
      expectKeepers(frame, node.body, left.declarations[0].id, other);
      block(frame, (next) => turn(inBlock(frame, { name, takesBreak: true, exit, next }), other));
    }, at);
    return;
  }
  if (!array.elements) refuse(at, problem);
  const length = array.elements.length();
  const variable: Variable = { type: "number" };
  code.push({ kind: "declare", variable, value: constant(0) });
  loop(frame, name, {
    before: () => code.op("lt", code.read(variable), length),
    body: (inner) => turn(inner, elementOf(unit, array, number(code.read(variable)), at).get(at)),
    after: () =>
      void code.push({ kind: "assign", variable, value: code.op("add", code.read(variable), 1) }),
  });
}

/** In `if (!best || other.dx < best.dx) best = other`, `best` is read above what shows its type. */
function expectKeepers(frame: Frame, body: Syntax, element: Syntax, { handle }: Structure): void {
  if (element.type !== "Identifier" || !handle) return;
  walk(body, frame.call.source.scope, (node) => {
    if (node.type !== "AssignmentExpression" || node.left.type !== "Identifier") return;
    if (node.right.type === "Identifier" && node.right.name === element.name)
      localNamed(frame, node.left.name)?.expect?.(handle);
  });
}

/** Finds the number of the case to start at. Each case from there on then runs, until a `break`. */
function switchOn(frame: Frame, { discriminant, cases }: ESTree.SwitchStatement): void {
  const { unit } = frame;
  const { code } = unit;
  const at = atNode(frame, discriminant);
  const value = expression(frame, discriminant);
  const fallback = cases.findIndex(({ test }) => !test);
  function startFrom(index: number): Value {
    if (index === cases.length) return number(constant(fallback < 0 ? index : fallback));
    const { test } = cases[index];
    if (!test) return startFrom(index + 1);
    const matches = equal(unit, value, expression(frame, test), atNode(frame, test));
    return choose(unit, matches, [() => number(constant(index)), () => startFrom(index + 1)], at);
  }
  const start = demand("number", startFrom(0), at);
  block(frame, (exit) => {
    const shared = inBlock(frame, { takesBreak: true, exit });
    reserve(
      shared,
      cases.flatMap(({ consequent }) => consequent),
    );
    for (const [index, { consequent }] of cases.entries()) {
      const inner = inBlock(shared);
      code.branch(code.op("le", start, index), () => statements(inner, consequent));
    }
  });
}
