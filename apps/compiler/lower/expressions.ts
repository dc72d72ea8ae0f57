import type { ESTree } from "vite";
import { constant, type Node } from "../ir/ir.ts";
import { type At, refuse, written } from "../refusal.ts";
import { nameOf, type Syntax } from "../source/scope.ts";
import { bare } from "../source/walk.ts";
import { toBoolean, toNumber } from "./builtins.ts";
import { atNode, type Frame, localNamed, unsupported } from "./frame.ts";
import { elementOf, memberOf } from "./members.ts";
import { binary, choose, refuseOperator, unary } from "./operators.ts";
import { outerName } from "./outer-names.ts";
import { lasting, makeRecord } from "./slot.ts";
import {
  boolean,
  demand,
  describe,
  isRecord,
  number,
  type Place,
  scalarOf,
  type Value,
} from "./values.ts";

export function expression(frame: Frame, syntax: Syntax): Value {
  const { unit } = frame;
  const node = bare(syntax);
  const at = atNode(frame, node);
  const of = (part: Syntax) => expression(frame, part);
  switch (node.type) {
    case "Literal":
      if (typeof node.value === "number") return number(constant(node.value));
      if (typeof node.value === "boolean") return boolean(constant(node.value));
      if (typeof node.value === "string") return unit.name(node.value);
      return refuse(at, `it uses ${written(at)}. Use a number; "no entity" is 0.`);
    case "TemplateLiteral":
      if (node.expressions.length > 0) unsupported(frame, node);
      return unit.name(node.quasis[0].value.cooked as string);
    case "Identifier":
    case "MemberExpression":
      return placeOf(frame, node).get(at);
    case "UnaryExpression": {
      const { operator, argument } = node;
      if (operator === "!") return boolean(unit.code.op("not", condition(frame, argument)));
      if (!/^[-+~]$/.test(operator)) refuseOperator(operator, at);
      const value = of(argument);
      // So that -1 is a constant, as 1 is.
      const isLiteral = operator === "-" && argument.type === "Literal" && value.kind === "number";
      return isLiteral
        ? number(constant(-Number(argument.value)))
        : unary(unit, operator, value, at);
    }
    case "BinaryExpression":
      return binary(unit, node.operator, of(node.left), of(node.right), at);
    case "LogicalExpression":
      return logical(frame, node.operator, of(node.left), () => of(node.right), at);
    case "ConditionalExpression":
      return choose(
        unit,
        condition(frame, node.test),
        [() => of(node.consequent), () => of(node.alternate)],
        at,
      );
    case "AssignmentExpression": {
      const value = assign(frame, node);
      return (
        scalarOf(value) ??
        refuse(
          at,
          "it assigns a record in the middle of an expression. Do that in a statement of its own.",
        )
      );
    }
    case "UpdateExpression": {
      const place = placeOf(frame, node.argument);
      const before = demand("number", place.get(at), at);
      const after = unit.code.op(node.operator === "++" ? "add" : "sub", before, 1);
      place.set(number(after), atNode(frame, node.argument));
      return number(node.prefix ? after : before);
    }
    case "SequenceExpression":
      return node.expressions.map(of).at(-1) as Value;
    case "CallExpression":
      return call(frame, node);
    case "ObjectExpression":
      return record(frame, node);
    case "ArrowFunctionExpression":
    case "FunctionExpression":
      return unit.setting.inline(
        unit,
        { ...frame.call.source, syntax: node, name: "a function" },
        frame.locals,
      );
    default:
      return unsupported(frame, node);
  }
}

/** An expression whose value is not used. */
export function perform(frame: Frame, syntax: Syntax): void {
  const { code } = frame.unit;
  const node = bare(syntax);
  if (node.type === "AssignmentExpression") assign(frame, node);
  else if (node.type === "CallExpression") call(frame, node, true);
  else if (node.type === "UnaryExpression" && node.operator === "void")
    perform(frame, node.argument);
  else if (node.type === "SequenceExpression")
    for (const part of node.expressions) perform(frame, part);
  else if (node.type === "ConditionalExpression") {
    const { test, consequent, alternate } = node;
    code.branch(
      condition(frame, test),
      () => perform(frame, consequent),
      () => perform(frame, alternate),
    );
  } else if (node.type === "LogicalExpression" && node.operator !== "??") {
    const left = condition(frame, node.left);
    code.branch(node.operator === "&&" ? left : code.op("not", left), () =>
      perform(frame, node.right),
    );
  } else expression(frame, node);
}

/** An expression of which only the truth matters, so that `count && isReady` has one type. */
export function condition(frame: Frame, syntax: Syntax): Node {
  const node = bare(syntax);
  const at = atNode(frame, node);
  const isTrue = (value: Value) => toBoolean(frame.unit, value, at);
  const place = node.type === "Identifier" ? placeOf(frame, node) : undefined;
  if (place?.test) return place.test(at, isTrue);
  if (node.type !== "LogicalExpression") return isTrue(expression(frame, node));
  const truthOf = (part: Syntax) => boolean(condition(frame, part));
  return demand(
    "boolean",
    logical(frame, node.operator, truthOf(node.left), () => truthOf(node.right), at),
    at,
  );
}

function logical(
  { unit }: Frame,
  operator: string,
  left: Value,
  right: () => Value,
  at: At,
): Value {
  if (operator === "??") refuseOperator(operator, at);
  const keep = () => left;
  return choose(
    unit,
    toBoolean(unit, left, at),
    operator === "&&" ? [right, keep] : [keep, right],
    at,
  );
}

function placeOf(frame: Frame, syntax: Syntax): Place {
  const { unit } = frame;
  const node = bare(syntax);
  const at = atNode(frame, node);
  if (node.type === "Identifier") {
    return localNamed(frame, node.name) ?? outerName(unit, node.name, frame.call.source.scope, at);
  }
  if (node.type !== "MemberExpression") {
    return refuse(at, "it assigns to several things at once. Assign them one by one.");
  }
  const owner = expression(frame, node.object);
  if (node.computed) return elementOf(unit, owner, expression(frame, node.property), at);
  return memberOf(unit, owner, node.property.name, at);
}

function assign(frame: Frame, node: ESTree.AssignmentExpression): Value {
  const { unit } = frame;
  const at = atNode(frame, node);
  const target = atNode(frame, node.left);
  const place = placeOf(frame, node.left);
  const operator = node.operator.slice(0, -1);
  function store(work: () => Value): Value {
    const value = work();
    place.set(value, target);
    return value;
  }
  const right = () => expression(frame, node.right);
  if (operator === "") return store(right);
  if (/^(&&|\|\||\?\?)$/.test(operator)) {
    return logical(frame, operator, place.get(target), () => store(right), at);
  }
  return store(() => binary(unit, operator, place.get(target), right(), at));
}

function call(frame: Frame, node: ESTree.CallExpression, isUnused = false): Value {
  const at = atNode(frame, node);
  const callee = expression(frame, node.callee);
  const args = node.arguments.map((argument) => expression(frame, argument));
  if (callee.kind === "function") return callee.call(args, at, isUnused);
  if (callee.kind === "component") {
    return { ...callee, values: args[0] && lasting(frame.unit, args[0], at) };
  }
  const name = written(atNode(frame, node.callee));
  if (name === "Number" && args.length === 1) return toNumber(frame.unit, args[0], at);
  return refuse(at, `it calls ${name}, which is ${describe(callee)} here. Call a plain function.`);
}

function record(frame: Frame, node: ESTree.ObjectExpression): Value {
  const values = new Map<string, Value>();
  for (const property of node.properties) {
    const at = atNode(frame, property);
    if (property.type === "Property") {
      if (property.computed || property.kind !== "init") {
        refuse(at, "it gives a record a member that is computed. Write each as name: value.");
      }
      values.set(nameOf(property.key), expression(frame, property.value));
      continue;
    }
    const source = expression(frame, property.argument);
    if (!isRecord(source)) {
      refuse(at, "it spreads what is not a record. Write each member out.");
    }
    for (const key of source.keys) values.set(key, memberOf(frame.unit, source, key, at).get(at));
  }
  return makeRecord(frame.unit, values, atNode(frame, node));
}
