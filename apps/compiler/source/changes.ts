// The build runs a constant's declaration alone, so it looks for other code that changes the constant.
import type { At } from "../refusal.ts";
import type { Module } from "./module.ts";
import { nameOf, type Scope, type Syntax } from "./scope.ts";
import { bare, methodOf, targetOf, walk } from "./walk.ts";

const CHANGING_METHOD =
  /\.(add|clear|copyWithin|delete|fill|pop|push|reverse|set|shift|sort|splice|unshift)$/;
const CHANGES_ARGUMENT = /^Object\.(assign|defineProperty|defineProperties)$|^Reflect\.set$/;
const HARMLESS = /^console\.|^Object\.freeze$/;

/** Code that may change the object which `owner` names. */
export interface Change {
  /** A name, or a name and a member, which may be a module and its export. */
  readonly owner: Syntax;
  readonly scope: Scope;
  readonly at: At;
}

export function changesIn(module: Module): Change[] {
  const { program, scope: top } = module;
  const changes: Change[] = [];
  /** What the variable of a `for…of`, or the callback of a `forEach`, goes through. */
  const loopedOver = new Map<Syntax, Syntax>();

  function note(changed: Syntax, scope: Scope, node = changed, seen = new Set<Syntax>()): void {
    const owner = bare(changed);
    changes.push({ owner, scope, at: { text: module, node } });
    if (owner.type === "MemberExpression") note(owner.object, scope, node, seen);
    // After `const row = TABLE[0]`, a change to the row is a change to the table.
    const binding = owner.type === "Identifier" ? scope.find(owner.name) : undefined;
    if (!binding || seen.has(binding.declaration)) return;
    const { declaration } = binding;
    const original = ("init" in declaration && declaration.init) || loopedOver.get(declaration);
    if (original) note(original, binding.scope, node, seen.add(declaration));
  }

  walk(program, top, (node, scope) => {
    if (node.type === "ForOfStatement" && node.left.type === "VariableDeclaration")
      loopedOver.set(node.left.declarations[0], node.right);
    const target = targetOf(node);
    if (target?.type === "MemberExpression") note(target.object, scope, target);
    if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression") return;
    const method = methodOf(node);
    if (method.endsWith(".forEach")) loopedOver.set(node.arguments[0], node.callee.object);
    if (CHANGES_ARGUMENT.test(method) && node.arguments[0]) note(node.arguments[0], scope);
    else if (CHANGING_METHOD.test(method) || isGenerator(node.callee.object, scope))
      note(node.callee.object, scope);
  });

  // A call at the top of a file whose result is not used, such as `fill(TABLE)`, is there to change things.
  for (const statement of program.body) {
    const call = statement.type === "ExpressionStatement" ? statement.expression : undefined;
    if (call?.type !== "CallExpression" || HARMLESS.test(methodOf(call))) continue;
    for (const argument of call.arguments) note(argument, top);
  }
  return changes;
}

/** Whether this names a `new Random(…)`, which changes with each number that it gives. */
function isGenerator(node: Syntax, scope: Scope): boolean {
  const declaration = node.type === "Identifier" ? scope.find(node.name)?.declaration : undefined;
  const made = declaration?.type === "VariableDeclarator" ? declaration.init : undefined;
  if (made?.type !== "NewExpression") return false;
  const { callee } = made;
  return nameOf(callee.type === "MemberExpression" ? callee.property : callee) === "Random";
}
