import { originOf } from "./graph.ts";
import type { Module } from "./module.ts";
import type { Binding, Scope, Syntax } from "./scope.ts";
import { bare, targetOf, walk } from "./walk.ts";

const CHANGING_METHODS = new Set(
  "copyWithin fill pop push reverse set shift sort splice unshift".split(" "),
);

const changesIn = new WeakMap<Module, [Binding, Syntax][]>();

/** Where a module may change the object that a constant holds, which the compiler would not see. */
export function findChange(constant: Binding, module: Module): Syntax | undefined {
  const changes = changesIn.get(module) ?? listChanges(module);
  changesIn.set(module, changes);
  return changes.find(([binding]) => originOf(binding) === constant)?.[1];
}

function listChanges({ program, scope: top }: Module): [Binding, Syntax][] {
  const changes: [Binding, Syntax][] = [];
  function note(changed: Syntax, scope: Scope): void {
    let root = bare(changed);
    while (root.type === "MemberExpression") root = bare(root.object);
    const binding = root.type === "Identifier" ? scope.find(root.name) : undefined;
    if (binding) changes.push([binding, changed]);
  }
  walk(program, top, (node, scope) => {
    const target = targetOf(node);
    if (target?.type === "MemberExpression") note(target, scope);
    if (node.type === "CallExpression" && node.callee.type === "MemberExpression") {
      const { object, property } = node.callee;
      if (property.type === "Identifier" && CHANGING_METHODS.has(property.name))
        note(object, scope);
    }
  });
  // A call at the top of a file whose result is not used, such as `fill(TABLE)`, is there to change things.
  for (const statement of program.body) {
    const call = statement.type === "ExpressionStatement" ? statement.expression : undefined;
    if (call?.type !== "CallExpression" || isHarmless(call.callee)) continue;
    for (const argument of call.arguments) note(argument, top);
  }
  return changes;
}

function isHarmless(callee: Syntax): boolean {
  if (callee.type !== "MemberExpression" || callee.object.type !== "Identifier") return false;
  const { object, property } = callee;
  return (
    object.name === "console" || (property.type === "Identifier" && property.name === "freeze")
  );
}
