import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, posix } from "node:path";
import { normalizePath, transformWithOxc } from "vite";
import type { At } from "../refusal.ts";
import { changesIn } from "./changes.ts";
import { Module } from "./module.ts";
import { type Binding, nameOf, type Scope, type Syntax } from "./scope.ts";
import { bare, walk } from "./walk.ts";

/** The package holds its sources, so the compiler reads the same engine however a game loads it. */
const PACKAGE = normalizePath(
  dirname(createRequire(import.meta.url).resolve("tickloom/package.json")),
);
const CORE = `${PACKAGE}/src/`;
const READABLE = /\.([cm]?[jt]sx?|json)$/;

/** The file that an import leads to, as the bundler finds it. */
export type Resolve = (specifier: string, importer: string) => Promise<string | undefined>;

/** Where a name leads: to its declaration, to a whole module, or nowhere, for this reason. */
export type Origin = Binding | Module | Error;

// What is known of a binding lasts as long as its module. The engine's last for the process.
const origins = new WeakMap<Binding, Origin>();
const members = new WeakMap<Module, Map<string, Origin>>();
const changes = new WeakMap<Binding, At>();
const scripts = new WeakMap<Syntax, string>();
const coreModules = new Map<string, Promise<Module>>();

/** Forgets the engine's core if this file is part of it. */
export function forget(path: string): void {
  if (path.startsWith(CORE)) coreModules.clear();
}

/** Only for names that a `Graph` has gathered. */
export function originOf(binding: Binding): Origin {
  return binding.imported ? (origins.get(binding) as Origin) : binding;
}

export function memberOf(module: Module, name: string): Origin {
  return (
    members.get(module)?.get(name) ?? new Error(`"${name}" is not taken straight from its module`)
  );
}

/** Where the object that a constant holds may be changed, as far as `findChanges` has seen. */
export function changeOf(binding: Binding): At | undefined {
  return changes.get(binding);
}

/** A declaration as JavaScript. An expression is declared as `value`. */
export function scriptOf(declaration: Syntax): string {
  return scripts.get(declaration) as string;
}

/** Reads the files that some code reaches, so that the later stages need not wait for any. */
export class Graph {
  readonly #modules = new Map<string, Promise<Module>>();
  readonly #gathered = new Set<Syntax>();
  readonly #searched = new Set<Module>();

  constructor(private readonly resolve: Resolve) {}

  /** The files read so far, apart from the engine's core. */
  get paths(): string[] {
    return [...this.#modules.keys()];
  }

  add(path: string, code: string): Module {
    const module = new Module(path, code, false);
    this.#modules.set(path, Promise.resolve(module));
    return module;
  }

  /** A top-level name in a file under the engine's `src/`, gathered. */
  async core(file: string, name: string): Promise<Binding> {
    const module = await this.#load(CORE + file);
    const binding = (module.scope.find(name) ?? (await this.#exportOf(module, name))) as Binding;
    await this.gather(binding.declaration, binding.scope);
    return binding;
  }

  /** Follows every name in a declaration or an expression, and those in what they lead to. */
  async gather(root: Syntax, outer: Scope): Promise<void> {
    if (this.#gathered.has(root)) return;
    this.#gathered.add(root);
    const table = await this.#tableDeclaredBy(root, outer);
    if (table) {
      // A `row` field needs only that there is a table. Working out its schema would run all of zod.
      scripts.set(root, `let ${table} = { kind: "table" };`);
      return;
    }
    if (!scripts.has(root)) scripts.set(root, await stripTypes(root, outer));
    const references: (() => Promise<Origin | undefined>)[] = [];
    walk(root, outer, (node, scope) => {
      if (node.type === "Identifier" || node.type === "MemberExpression")
        references.push(() => this.follow(node, scope));
      if (node.type !== "VariableDeclarator" || node.id.type !== "ObjectPattern") return;
      // As in `const { sin, cos } = maths`.
      const { init } = node;
      for (const part of node.id.properties) {
        if (init && part.type === "Property")
          references.push(() => this.#followMember(init, nameOf(part.key), scope));
      }
    });
    for (const follow of references) {
      const origin = await follow();
      if (!origin || !("declaration" in origin) || origin.kind === "parameter") continue;
      const { declaration } = origin;
      const isInside = declaration.start >= root.start && declaration.end <= root.end;
      if (origin.scope.text !== outer.text || !isInside)
        await this.gather(declaration, origin.scope);
    }
  }

  /** The name in `const Name = defineTable(…)`. */
  async #tableDeclaredBy(node: Syntax, scope: Scope): Promise<string | undefined> {
    if (node.type !== "VariableDeclarator" || node.id.type !== "Identifier") return undefined;
    const call = node.init && bare(node.init);
    const callee = call?.type === "CallExpression" && (await this.follow(call.callee, scope));
    const isEngines = callee && "declaration" in callee && callee.scope.text.isEngine;
    return isEngines && callee.name === "defineTable" ? node.id.name : undefined;
  }

  /** Looks through the files read so far for changes to constants. */
  async findChanges(): Promise<void> {
    for (const loading of [...this.#modules.values()]) {
      const module = await loading.catch(() => undefined);
      if (!module || this.#searched.has(module)) continue;
      this.#searched.add(module);
      for (const { owner, scope, at } of changesIn(module)) {
        const origin = await this.follow(owner, scope);
        if (
          origin &&
          "declaration" in origin &&
          !origin.scope.text.isEngine &&
          !changes.has(origin)
        )
          changes.set(origin, at);
      }
    }
  }

  /** Where `name` or `module.name` leads. Undefined for a global, or any other expression. */
  async follow(node: Syntax, scope: Scope): Promise<Origin | undefined> {
    if (node.type === "Identifier") {
      const binding = scope.find(node.name);
      return binding && this.#link(binding);
    }
    if (node.type !== "MemberExpression" || node.computed) return undefined;
    return this.#followMember(node.object, node.property.name, scope);
  }

  async #followMember(object: Syntax, name: string, scope: Scope): Promise<Origin | undefined> {
    const owner = await this.follow(object, scope);
    if (!(owner instanceof Module)) return undefined;
    const origin = await this.#exportOf(owner, name);
    members.set(owner, (members.get(owner) ?? new Map()).set(name, origin));
    return origin;
  }

  async #link(binding: Binding): Promise<Origin> {
    const { imported, scope } = binding;
    if (!imported) return binding;
    const origin =
      origins.get(binding) ??
      (await this.#import(imported.from, scope.text.path).then(
        (module) => (imported.name === "*" ? module : this.#exportOf(module, imported.name)),
        (error: Error) => error,
      ));
    origins.set(binding, origin);
    return origin;
  }

  async #exportOf(module: Module, name: string, seen = new Set<Module>()): Promise<Origin> {
    const binding = module.exports.get(name);
    if (binding) return this.#link(binding);
    seen.add(module);
    for (const star of module.stars) {
      const source = await this.#import(star, module.path).catch(() => module);
      const origin = seen.has(source) ? undefined : await this.#exportOf(source, name, seen);
      if (origin && !(origin instanceof Error)) return origin;
    }
    return new Error(`${posix.basename(module.path)} does not export "${name}"`);
  }

  async #import(specifier: string, importer: string): Promise<Module> {
    const path = sourceInPackage(specifier, importer) ?? (await this.resolve(specifier, importer));
    if (path && READABLE.test(path)) return this.#load(path);
    throw new Error(`the source of "${specifier}" cannot be read`);
  }

  #load(path: string): Promise<Module> {
    const isEngine = path.startsWith(CORE);
    const modules = isEngine ? coreModules : this.#modules;
    const module = modules.get(path) ?? read(path, isEngine);
    modules.set(path, module);
    return module;
  }
}

function sourceInPackage(specifier: string, importer: string): string | undefined {
  const [name, folder, ...rest] = specifier.split("/");
  if (name === "tickloom") return posix.join(PACKAGE, folder ?? "src", ...rest, "index.ts");
  const isRelative = name.startsWith(".");
  return isRelative && importer.startsWith(CORE)
    ? posix.join(importer, "..", specifier)
    : undefined;
}

async function read(path: string, isEngine: boolean): Promise<Module> {
  const text = await readFile(path, "utf8");
  const module = path.endsWith(".json")
    ? Module.ofJson(path, text)
    : new Module(path, text, isEngine);
  if (module.error) throw new Error(`${posix.basename(path)} does not parse: ${module.error}`);
  return module;
}

async function stripTypes(node: Syntax, { text }: Scope): Promise<string> {
  const written = text.code.slice(node.start, node.end);
  const isNamed = node.type.endsWith("Declaration") && "id" in node && node.id;
  const statement =
    node.type === "VariableDeclarator"
      ? `let ${written};`
      : isNamed
        ? written
        : `let value = (${written});`;
  const options = { lang: "ts", sourcemap: false, tsconfig: false } as const;
  return transformWithOxc(statement, text.path, options).then(
    ({ code }) => code,
    // It matters only if the value is asked for, which then fails.
    () => statement,
  );
}
