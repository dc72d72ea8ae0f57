import {
  type Argument,
  type Body,
  type Buffer,
  type Effect,
  ID,
  isLibraryOp,
  isPinned,
  type Label,
  type Node,
  PLACE,
  type Statement,
  type Variable,
} from "./ir/ir.ts";
import { JAVASCRIPT, literal, type PlainOp } from "./ir/javascript.ts";
import { assignedIn, bodiesOf, isUniform, usesOf } from "./ir/traverse.ts";
import type { Procedure, Search } from "./neighbours/index.ts";

/** The engine's exports are imported under their names after this. */
export const LIBRARY_PREFIX = "__tickloom_";

/** The scalar body: the source of a JavaScript function that loops over the columns. */
export function emitScalar(
  body: Body,
  buffers: readonly Buffer[],
  names: readonly string[],
  search: Search | undefined,
): string {
  const shared = new SharedNames(buffers, search);
  const statements = new ScalarEmitter(shared, body).source();
  return [
    "function (words, firstWord, endWord, buffers, effects, reached) {",
    ...(shared.usesNames ? [`const names = ${JSON.stringify(names)};`] : []),
    shared.prologue(),
    "for (let word = firstWord; word < endWord; word++) {",
    "for (let bits = words[word]; bits !== 0; ) {",
    // One run of members at a time, so that a crowd is a plain counting loop.
    "const start = (word << 5) + 31 - Math.clz32(bits & -bits);",
    "const after = (bits + (bits & -bits)) | 0;",
    "bits &= after;",
    "if (after === 0) while (word + 1 < endWord && words[word + 1] === -1) word++;",
    "const end = (word << 5) + (after === 0 ? 32 : 31 - Math.clz32(after & -after));",
    "for (let id = start; id < end; id++) {",
    statements,
    "}}}}",
  ].join("\n");
}

/** One pass of a crowd's sort, as the source of a JavaScript function. */
export function emitPass({ parameters, body }: Procedure, buffers: readonly Buffer[]): string {
  const shared = new SharedNames(buffers, undefined);
  const statements = new ScalarEmitter(shared, body).source(parameters, ["start", "end"]);
  return `function (buffers, start, end) {\n${shared.prologue()}\n${statements}\n}`;
}

/** What the bodies in one JavaScript function have in common. */
class SharedNames {
  /** Uniform values, which are worked out once before the loop. */
  readonly uniforms: string[] = [];
  usesNames = false;
  count = 0;
  readonly #used = new Set<number>();

  constructor(
    private readonly buffers: readonly Buffer[],
    readonly search: Search | undefined,
  ) {}

  element(buffer: Buffer, index: string): string {
    const { packing } = buffer;
    if (packing)
      return this.element(packing.array, `${index} * ${packing.width} + ${packing.offset}`);
    const number = this.buffers.indexOf(buffer);
    this.#used.add(number);
    return `b${number}[${index}]`;
  }

  prologue(): string {
    const arrays = [...this.#used].map((number) => `const b${number} = buffers[${number}];`);
    return [...arrays, ...this.uniforms].join("\n");
  }
}

class ScalarEmitter {
  readonly #uses = new Map<Node, number>();
  readonly #spelling = new Map<Node | Variable | Label, string>([[ID, "id"]]);

  constructor(
    private readonly shared: SharedNames,
    private readonly body: Body,
    /** Writes a procedure's `call` statement. */
    private readonly call?: (args: string[]) => string,
  ) {
    this.#countUses(body, 0, new Map());
    if (shared.search) this.#spelling.set(PLACE, shared.element(shared.search.places, "id"));
  }

  source(parameters: readonly Variable[] = [], args: readonly string[] = []): string {
    const declare = (local: Variable, value: unknown) =>
      `let ${this.#name(local, "v")} = ${value};`;
    const locals = [...assignedIn(this.body)].filter(({ column }) => !column);
    return [
      ...parameters.map((parameter, index) => declare(parameter, args[index])),
      ...locals.map((local) => declare(local, local.type === "number" ? 0 : false)),
      this.#body(this.body),
    ].join("\n");
  }

  /** A use in a deeper loop than the definition counts twice, which keeps the work out of it. */
  #countUses(body: Body, depth: number, depths: Map<Node, number>): void {
    for (const statement of body) {
      if (statement.kind === "define") depths.set(statement.node, depth);
      for (const node of usesOf(statement)) {
        this.#uses.set(node, (this.#uses.get(node) ?? 0) + (depths.get(node) === depth ? 1 : 2));
      }
      const inner = statement.kind === "loop" || statement.kind === "scan" ? depth + 1 : depth;
      for (const part of bodiesOf(statement)) this.#countUses(part, inner, depths);
    }
  }

  #body(body: Body): string {
    return body.flatMap((statement) => this.#statement(statement) ?? []).join("\n");
  }

  #statement(statement: Statement): string | undefined {
    switch (statement.kind) {
      case "define":
        return this.#define(statement.node);
      case "declare":
      case "assign":
        return `${this.#variable(statement.variable)} = ${this.#use(statement.value)};`;
      case "store":
        return `${this.#element(statement.buffer, statement.index)} = ${this.#use(statement.value)};`;
      case "if": {
        const otherwise = statement.no.length > 0 ? ` else {\n${this.#body(statement.no)}\n}` : "";
        return `if (${this.#use(statement.test)}) {\n${this.#body(statement.yes)}\n}${otherwise}`;
      }
      case "block":
      case "loop": {
        const head = statement.kind === "loop" ? "for (;;) " : "";
        return `${this.#name(statement.label, "l")}: ${head}{\n${this.#body(statement.body)}\n}`;
      }
      case "scan":
        return this.#scan(statement);
      case "call":
        return this.call?.(statement.args.map((arg) => this.#use(arg)));
      case "break":
        return `break ${this.#name(statement.label, "l")};`;
      case "serial": {
        const { site, effect } = statement;
        return `reached[${site}] = 1;${effect ? ` ${this.#effect(effect)}` : ""}`;
      }
    }
  }

  /** An event is filled in where it lies, so that it leaves no garbage. */
  #effect({ method, args }: Effect): string {
    if (method !== "emit") return `effects.${method}(${args.map(this.#argument)});`;
    const [event, given] = args;
    const stores = [...(given?.kind === "values" ? given.values : [])].map(
      ([key, value]) => `emitted[${JSON.stringify(key)}] = ${this.#argument(value)}; `,
    );
    return `{ const emitted = effects.emitBorrowed(${this.#argument(event)}); ${stores.join("")}}`;
  }

  #scan({ label, candidate, body }: Statement & { kind: "scan" }): string {
    const { parameters, body: search } = (this.shared.search as Search).visitCandidates;
    const visit = ([place]: string[]) =>
      `const ${this.#name(candidate, "t")} = ${place};\n${this.#body(body)}`;
    const loops = new ScalarEmitter(this.shared, search, visit);
    return `${this.#name(label, "l")}: {\n${loops.source(parameters, [this.#use(PLACE)])}\n}`;
  }

  #define(node: Node): string | undefined {
    const expression = this.#expression(node);
    if (!isUniform(node) && !isPinned(node) && this.#uses.get(node) === 1) {
      this.#spelling.set(node, expression);
      return undefined;
    }
    const definition = `const ${this.#name(node, "t")} = ${expression};`;
    if (!isUniform(node)) return definition;
    this.shared.uniforms.push(definition);
    return undefined;
  }

  #expression(node: Node): string {
    if (node.op === "read") return this.#variable(node.variable);
    if (node.op === "load") return this.#element(node.buffer, node.args[0]);
    const rangeCheck = node.op === "le" && this.#rangeCheck(node.args[0], node.args[1]);
    if (rangeCheck) return rangeCheck;
    const args = node.args.map((arg) => this.#use(arg));
    if (isLibraryOp(node.op)) return `${LIBRARY_PREFIX}${node.op}(${args})`;
    return JAVASCRIPT[node.op as PlainOp](...args);
  }

  /**
   * `low <= (a < b ? a : b)` and its mirror image, as a test of each. SIMD picks in one instruction,
   * but here the pick would be a branch that no processor can predict.
   */
  #rangeCheck(low: Node, high: Node): string | undefined {
    const [least, most] = [pickedBy(high, 0), pickedBy(low, 1)];
    const [x, a, b] = (least ? [low, ...least] : most ? [high, ...most] : []).map((one) =>
      this.#use(one),
    );
    if (least) return `(${x} <= ${b} && !(${a} < ${x}))`;
    return most && `(${b} <= ${x} && !(${x} < ${a}))`;
  }

  #use(node: Node): string {
    if (node.op === "constant") return literal(node.value);
    return this.#spelling.get(node) as string;
  }

  #variable(variable: Variable): string {
    const { column } = variable;
    return column ? this.shared.element(column, "id") : this.#name(variable, "v");
  }

  #element(buffer: Buffer, index: Node): string {
    return this.shared.element(buffer, this.#use(index));
  }

  readonly #argument = (argument: Argument): string => {
    switch (argument.kind) {
      case "node":
        return this.#use(argument.node);
      case "name":
        this.shared.usesNames = true;
        return `names[${this.#use(argument.node)}]`;
      case "text":
        return JSON.stringify(argument.text);
      case "values":
        return `{${[...argument.values].map(([key, one]) => `${JSON.stringify(key)}: ${this.#argument(one)}`)}}`;
      default: {
        const definition = `effects.${argument.kind}(${JSON.stringify(argument.name)})`;
        return argument.values ? `${definition}(${this.#argument(argument.values)})` : definition;
      }
    }
  };

  #name(thing: Node | Variable | Label, prefix: string): string {
    if (!this.#spelling.has(thing)) this.#spelling.set(thing, `${prefix}${this.shared.count++}`);
    return this.#spelling.get(thing) as string;
  }
}

/** The `a` and `b` of `test ? a : b`, if the test is `<` between them with `a` on the given side. */
function pickedBy({ op, args: [test, a, b] }: Node, side: 0 | 1): [Node, Node] | undefined {
  const isPick =
    op === "select" && test.op === "lt" && test.args[side] === a && test.args[1 - side] === b;
  return isPick ? [a, b] : undefined;
}
