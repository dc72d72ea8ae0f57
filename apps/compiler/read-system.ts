import type { ESTree } from "vite";
import type { SystemSource } from "./lower/index.ts";
import type { NeighbourSource } from "./lower/neighbours.ts";
import type { Definition } from "./lower/values.ts";
import { readCrowdEngine } from "./neighbours/engine.ts";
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
    if (!this.#spellOut(literal)) {
      const computed = literal.properties.find((property) => !isNamed(property));
      refuse(this.#at(computed), "it computes some of its options. Write each by its name.");
    }
    const definitions = new Map<string, Definition>();
    for (const [option, kind] of Object.entries(GROUPS)) {
      const group = (await this.#value(option)) ?? {};
      for (const [key, value] of this.#definitionsIn(group, option, kind))
        definitions.set(key, value);
    }
    const run = await this.#run();
    const precision = String(await this.#value("precision"));
    const neighbours = await this.#neighbours(definitions);
    await this.graph.findChanges();
    return { run, definitions, precision, neighbours };
  }

  async #neighbours(own: ReadonlyMap<string, Definition>): Promise<NeighbourSource | undefined> {
    const written = this.#written.get("neighbours");
    if (!written) return undefined;
    const literal = bare(written);
    // Written out, its `within` is left alone, and so may be anything that the game can work out.
    const isWrittenOut =
      literal.type === "ObjectExpression" && this.#spellOut(literal, "neighbours.");
    const option = async (key: string) =>
      isWrittenOut
        ? this.#value(`neighbours.${key}`)
        : Reflect.get(Object(await this.#value("neighbours")), key);
    const [at, group] = [(await option("at")) as Definition, (await option("components")) ?? {}];
    const place = this.#written.get("neighbours.components") ?? written;
    const components = new Map(this.#definitionsIn(group, "components", "component", place));
    const engine = await readCrowdEngine(this.graph);
    const problem = engine.problemWith(at, group);
    if (problem) refuse(this.#at(written), `in its neighbours, ${problem}`);

    const setOf = (members: unknown, ...others: Definition[]) =>
      [
        ...new Set([...((members ?? []) as Definition[]), ...others].map(({ name }) => name)),
      ].sort();
    const ownComponents = [...own.values()].filter(({ kind }) => kind === "component");
    const ownSet = async () => [setOf(ownComponents, at), setOf(await this.#value("without"))];
    const otherSet = async () => [setOf(components.values(), at), setOf(await option("without"))];
    // A `without` that the build cannot work out costs a second sort, and no more.
    const isOwnSet = await ownSet()
      .then(async (set) => JSON.stringify(set) === JSON.stringify(await otherSet()))
      .catch(() => false);
    return { at, components, isOwnSet, engine };
  }

  /** Notes each member that has a name, and tells whether all have. */
  #spellOut({ properties }: ESTree.ObjectExpression, prefix = ""): boolean {
    for (const property of properties) {
      if (isNamed(property)) this.#written.set(prefix + nameOf(property.key), property.value);
    }
    return properties.every(isNamed);
  }

  #definitionsIn(
    group: object,
    option: string,
    kind: Definition["kind"],
    place = this.#written.get(option),
  ): [string, Definition][] {
    const entries = Object.entries(group);
    if (
      !Array.isArray(group) &&
      entries.every(([, value]) => isDefinition(value) && value.kind === kind)
    ) {
      return entries as [string, Definition][];
    }
    return refuse(
      this.#at(place),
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

function isNamed(property: ESTree.ObjectPropertyKind): property is ESTree.ObjectProperty {
  return property.type === "Property" && !property.computed;
}
