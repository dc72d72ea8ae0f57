import type { ESTree } from "vite";
import type { SystemSource } from "./lower/index.ts";
import type { Definition } from "./lower/values.ts";
import { type At, refuse } from "./refusal.ts";
import {
  evaluate,
  type FunctionSource,
  isDefinition,
  known,
  sourceOf,
} from "./source/constants.ts";
import type { Graph } from "./source/graph.ts";
import { isFunction, nameOf, type Scope, type Syntax } from "./source/scope.ts";
import { bare } from "./source/walk.ts";

const GROUPS = { components: "component", resources: "resource", lists: "list" } as const;

/** The argument of one call of `defineEach`. Only the options that shape the code are worked out. */
export class Options {
  readonly #written = new Map<string, Syntax>();

  constructor(
    private readonly call: ESTree.CallExpression,
    private readonly scope: Scope,
    private readonly graph: Graph,
  ) {}

  /** For messages. A name that cannot be worked out is no reason to refuse. */
  async name(): Promise<string> {
    const name = await this.#value("name").catch(() => undefined);
    return typeof name === "string" ? `"${name}"` : "This system";
  }

  async read(): Promise<SystemSource> {
    const literal = bare(this.call.arguments[0] ?? this.call);
    if (literal.type !== "ObjectExpression") {
      refuse(
        this.#at(literal),
        "its options are not written out. Write them in the call: defineEach({ name, components, run }).",
      );
    }
    const unread: Syntax[] = [];
    for (const property of literal.properties) {
      if (property.type === "Property" && !property.computed)
        this.#written.set(nameOf(property.key), property.value);
      else unread.push(property);
    }
    if (unread.length > 0)
      refuse(this.#at(unread[0]), "it computes some of its options. Write each by its name.");
    const definitions = new Map<string, Definition>();
    for (const [option, kind] of Object.entries(GROUPS)) {
      for (const [key, value] of await this.#group(option, kind)) definitions.set(key, value);
    }
    const run = await this.#run();
    const precision = String(await this.#value("precision"));
    await this.graph.findChanges();
    return { run, definitions, precision };
  }

  async #group(option: string, kind: Definition["kind"]): Promise<[string, Definition][]> {
    const group = (await this.#value(option)) ?? {};
    const entries = Object.entries(group);
    if (
      !Array.isArray(group) &&
      entries.every(([, value]) => isDefinition(value) && value.kind === kind)
    ) {
      return entries as [string, Definition][];
    }
    return refuse(
      this.#at(this.#written.get(option)),
      `"${option}" takes each ${kind} under a key of your choice, as in { position: Position }.`,
    );
  }

  async #run(): Promise<FunctionSource> {
    const written = this.#written.get("run");
    const syntax = written && bare(written);
    if (isFunction(syntax)) {
      await this.graph.gather(syntax, this.scope);
      return { syntax, scope: this.scope, name: "run" };
    }
    const value = await this.#value("run");
    const source = typeof value === "function" ? sourceOf(value) : undefined;
    return (
      source ??
      refuse(
        this.#at(written),
        '"run" is not a plain function. Write it in place, or name one that is declared with "function".',
      )
    );
  }

  async #value(option: string): Promise<unknown> {
    const node = this.#written.get(option);
    if (!node) return undefined;
    await this.graph.gather(node, this.scope);
    return known(this.#at(node), () => evaluate(node, this.scope));
  }

  #at(node: Syntax = this.call): At {
    return { text: this.scope.text, node };
  }
}
