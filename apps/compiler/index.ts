// The compiler of `defineEach`. It runs while a game is built, and is no part of the game.
import type { ESTree } from "vite";
import { compileSystem } from "./compile-system.ts";
import { LIBRARY_PREFIX } from "./emit-scalar.ts";
import { readEngine } from "./engine.ts";
import { Options } from "./read-system.ts";
import { positionOf, Refusal } from "./refusal.ts";
import { Graph, type Resolve } from "./source/graph.ts";
import type { Module } from "./source/module.ts";
import type { Scope } from "./source/scope.ts";
import { walk } from "./source/walk.ts";

export { forget, type Resolve } from "./source/graph.ts";

/** Code outside the language. */
export class CompileError extends Error {
  constructor(
    /** Lines and columns count from 1. */
    readonly place: { readonly file: string; readonly line: number; readonly column: number },
    problem: string,
  ) {
    super(problem);
  }
}

/** What a compiled call calls in place of `defineEach`, which a build can then leave out. */
const DEFINE = "defineCompiledEach";

type Edit = [start: number, end: number, text: string];

/** Compiles one file. */
export class Compilation {
  readonly #graph: Graph;
  readonly #module: Module;

  constructor(path: string, code: string, resolve: Resolve) {
    this.#graph = new Graph(resolve);
    this.#module = this.#graph.add(path, code);
  }

  /** The other files that it has read, whether or not it has succeeded. */
  get dependencies(): string[] {
    return this.#graph.paths.filter((path) => path !== this.#module.path);
  }

  /** The code with its systems' compiled bodies, and no line moved. Undefined if it defines none. */
  async run(): Promise<string | undefined> {
    const module = this.#module;
    // The bundler has better words for a syntax error.
    const calls = module.error ? [] : await this.#findCalls();
    if (calls.length === 0) return undefined;
    const engine = await readEngine(this.#graph);
    const edits: Edit[] = [];
    const appendix = new Set<string>();
    for (const [index, [call, scope]] of calls.entries()) {
      const options = new Options(call, scope, this.#graph);
      try {
        const { code, imports } = compileSystem(await options.read(), module, engine);
        edits.push(newCallee(call, module), secondArgument(call, module, `__tickloom${index}()`));
        appendix.add(`function __tickloom${index}() { return ${code}; }`);
        for (const name of [DEFINE, ...imports])
          appendix.add(`import { ${name} as ${LIBRARY_PREFIX}${name} } from "tickloom";`);
      } catch (thrown) {
        if (!(thrown instanceof Refusal)) throw thrown;
        const place = { file: thrown.at.text.path, ...positionOf(thrown.at) };
        throw new CompileError(
          place,
          `${await options.name()} cannot be compiled: ${thrown.message}`,
        );
      }
    }
    const code = edits
      .sort(([a], [b]) => b - a)
      .reduce(
        (text, [start, end, next]) => text.slice(0, start) + next + text.slice(end),
        module.code,
      );
    return [code, ...appendix].join("\n");
  }

  async #findCalls(): Promise<[ESTree.CallExpression, Scope][]> {
    const { program, scope: top } = this.#module;
    const candidates: [ESTree.CallExpression, Scope][] = [];
    walk(program, top, (node, scope) => {
      if (node.type !== "CallExpression" || node.arguments.length !== 1) return;
      const { callee } = node;
      const name = callee.type === "MemberExpression" ? callee.property : callee;
      if (name.type !== "Identifier") return;
      const original = (name === callee && scope.find(name.name)?.imported?.name) || name.name;
      if (original === "defineEach") candidates.push([node, scope]);
    });
    const calls: typeof candidates = [];
    for (const [call, scope] of candidates) {
      const origin = await this.#graph.follow(call.callee, scope);
      if (origin && "declaration" in origin && origin.scope.text.isEngine)
        calls.push([call, scope]);
    }
    return calls;
  }
}

function newCallee({ callee: { start, end } }: ESTree.CallExpression, { code }: Module): Edit {
  const lineBreaks = code.slice(start, end).replace(/[^\n]/g, "");
  return [start, end, LIBRARY_PREFIX + DEFINE + lineBreaks];
}

/** It goes just before the call's last bracket, since the first argument may have brackets of its own. */
function secondArgument(call: ESTree.CallExpression, { code }: Module, text: string): Edit {
  const between = code
    .slice(call.arguments[0].end, call.end)
    .replace(/\/\/.*|\/\*[\s\S]*?\*\//g, "");
  return [call.end - 1, call.end - 1, between.includes(",") ? text : `, ${text}`];
}
