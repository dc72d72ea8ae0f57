import { runInNewContext } from "node:vm";
import type { Fields } from "tickloom";
import { type At, placeIn, refuse, written } from "../refusal.ts";
import { changeOf, memberOf, type Origin, originOf, scriptOf } from "./graph.ts";
import { Module } from "./module.ts";
import {
  type Binding,
  type FunctionSyntax,
  isFunction,
  nameOf,
  type Scope,
  type Syntax,
} from "./scope.ts";
import { bare, methodOf } from "./walk.ts";

/** A function as it is written. */
export interface FunctionSource {
  readonly syntax: FunctionSyntax;
  readonly scope: Scope;
  readonly name: string;
}

/** A component, an event, a resource or a list. */
export interface Defined {
  readonly kind: "component" | "event" | "resource" | "list";
  readonly name: string;
  readonly fields: Fields;
}

export function isDefinition(value: unknown): value is Defined {
  const { kind, fields } = { ...(value as Partial<Defined>) };
  return typeof fields === "object" && /^(component|event|resource|list)$/.test(String(kind));
}

/** The language's own globals, less those whose answers change from one run to the next. */
const GLOBALS = new Map<string, unknown>(
  Object.getOwnPropertyNames(runInNewContext("globalThis"))
    .filter((name) => !["Date", "globalThis", "eval", "console", "Intl"].includes(name))
    .map((name) => [name, Reflect.get(globalThis, name)]),
).set(
  "Math",
  Object.create(Math, {
    random: {
      value: function random() {
        throw new Error("Math.random gives another number in every run");
      },
    },
  }),
);

const values = new WeakMap<Binding, unknown>();
const sources = new WeakMap<object, FunctionSource>();
const underway = new Set<Binding>();

/** Its declaration alone would give another value than the game sees. */
class ChangedConstant extends Error {}

/** Gives what the build works out, or refuses with the reason that it cannot. */
export function known<Result>(at: At, workOut: () => Result): Result {
  try {
    return workOut();
  } catch (thrown) {
    const cause = (thrown instanceof Error ? thrown.message : String(thrown)).replace(/\.$/, "");
    const advice =
      thrown instanceof ChangedConstant
        ? "Make it in one expression, as with Array.from, or keep it in the world."
        : 'Use a constant, a resource or "prepare".';
    return refuse(at, `the build cannot work out ${written(at)}: ${cause}. ${advice}`);
  }
}

export function globalNamed(name: string): unknown {
  if (GLOBALS.has(name)) return GLOBALS.get(name);
  throw new Error(`"${name}" is not known while the game is built`);
}

/** Runs one declaration, and those that it uses. The rest of their files does not run. */
export function constantOf(origin: Origin): unknown {
  if (origin instanceof Error) throw origin;
  if (origin instanceof Module) {
    return new Proxy(
      {},
      { get: (_, name) => typeof name === "string" && constantOf(memberOf(origin, name)) },
    );
  }
  const value = values.has(origin) ? values.get(origin) : workOut(origin);
  const change = canChange(value) && changeOf(origin);
  if (change) throw new ChangedConstant(`${placeIn(change)} may change "${origin.name}"`);
  return value;
}

function canChange(value: unknown): boolean {
  if (typeof value !== "object" || value === null || isDefinition(value)) return false;
  return (
    !Object.isFrozen(value) || Object.values(value).some((member) => typeof member === "object")
  );
}

function workOut(origin: Binding): unknown {
  const { name, kind, declaration, scope } = origin;
  if (kind === "parameter") throw new Error(`"${name}" is a function's argument`);
  if (kind === "let" && !scope.text.isEngine) throw new Error(`"${name}" is a variable`);
  if (underway.has(origin)) throw new Error(`"${name}" depends on itself`);
  underway.add(origin);
  try {
    const value = run(declaration, scope, name === "default" ? "value" : name);
    values.set(origin, value);
    noteFunctions(value, initialOf(declaration), scope, name);
    return value;
  } finally {
    underway.delete(origin);
  }
}

export function evaluate(expression: Syntax, scope: Scope): unknown {
  return run(expression, scope, "value");
}

/** Undefined for a function that another function made. */
export function sourceOf(value: object): FunctionSource | undefined {
  return sources.get(value);
}

function run(declaration: Syntax, scope: Scope, result: string): unknown {
  const names = new Proxy(Object.create(null), {
    has: () => true,
    get(_, name) {
      if (typeof name !== "string") return undefined;
      const binding = scope.find(name);
      return binding ? constantOf(originOf(binding)) : globalNamed(name);
    },
    set(_, name: string, value) {
      const binding = scope.find(name);
      if (!binding?.scope.text.isEngine) throw new Error(`"${name}" is a variable`);
      values.set(binding, value);
      return true;
    },
  });
  const body = `"use strict"; ${scriptOf(declaration)}\nreturn ${result};`;
  return new Function("names", `with (names) return (() => { ${body} })();`)(names);
}

function initialOf(declaration: Syntax): Syntax | null {
  if (declaration.type !== "VariableDeclarator") return declaration;
  return declaration.id.type === "Identifier" ? declaration.init : null;
}

function noteFunctions(value: unknown, initial: Syntax | null, scope: Scope, name: string): void {
  const syntax = initial && bare(initial);
  if (isFunction(syntax)) sources.set(value as object, { syntax, scope, name });
  if (syntax?.type === "CallExpression" && methodOf(syntax) === "Object.freeze")
    noteFunctions(value, syntax.arguments[0], scope, name);
  if (syntax?.type !== "ObjectExpression") return;
  for (const property of syntax.properties.toReversed()) {
    // This one may have replaced any member before it.
    if (property.type !== "Property" || property.computed) return;
    const key = nameOf(property.key);
    if (property.kind === "init")
      noteFunctions(Reflect.get(value as object, key), property.value, scope, key);
  }
}
