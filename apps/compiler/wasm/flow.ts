// Branches and loops, as masks of the lanes that take them.
import {
  type Body,
  isPinned,
  type Label,
  type Node,
  type Statement,
  type Variable,
} from "../ir/ir.ts";
import { exitsOf, flatten, isUniform } from "../ir/traverse.ts";
import { scatter } from "./access.ts";
import type { Assembler, Operand, Register } from "./assembler.ts";
import type { Vectors } from "./forms.ts";
import { V128 } from "./opcodes.ts";
import { needsRoutine, type Surroundings, type Values } from "./values.ts";

/** The lanes that are running. Undefined if all are. */
export type Mask = Operand | undefined;

/** Code that costs more than this is jumped over when no lane takes it. Less is cheaper to just run. */
const WORTH_SKIPPING = 6;
const COSTS: Readonly<Partial<Record<Node["op"], number>>> = {
  read: 0,
  fround: 0,
  div: 4,
  sqrt: 4,
  load: 4,
};

/** The entity's own fields, which the caller loads and stores. */
export interface Fields {
  /** One that nothing assigns is loaded only where it is read. */
  load(variable: Variable): Vectors;
  onAssign(variable: Variable, maySkip: boolean): void;
}

export class Flow {
  /** How many jumps could pass over the code that is being written. */
  depth = 0;
  readonly #variables = new Map<
    Variable,
    { registers: readonly Register[]; declaredUnder: Mask }
  >();
  /** For each label, the lanes that have broken to it. */
  readonly #left = new Map<Label, Register>();

  constructor(
    private readonly code: Assembler,
    private readonly values: Values,
    private readonly around: Surroundings,
    private readonly fields?: Fields,
  ) {}

  /** Lanes outside `mask` may be overwritten at will. */
  declare(variable: Variable, initial: Vectors, mask: Mask): void {
    const registers = initial.map((vector) => this.code.vector(vector));
    this.#variables.set(variable, { registers, declaredUnder: mask });
  }

  registersOf(variable: Variable): readonly Register[] {
    return this.#variables.get(variable)?.registers as Register[];
  }

  /** Gives the register that collects the lanes which break to the label. */
  open(label: Label): Register {
    const left = this.code.vector(this.values.unit.constant(0, "word")[0]);
    this.#left.set(label, left);
    return left;
  }

  run(body: Body, entering: Mask): void {
    let mask = entering;
    for (const [index, statement] of body.entries()) {
      this.#statement(statement, mask);
      if (statement.kind === "define" || index === body.length - 1) continue;
      const exits = exitsOf([statement]);
      if (exits.size === 0) continue;
      mask = this.#without(mask, exits);
      const rest = body.slice(index + 1);
      if (this.#isWorthSkipping(rest)) {
        this.#unlessIdle(rest, mask);
        return;
      }
    }
  }

  #statement(statement: Statement, mask: Mask): void {
    const { code, values } = this;
    switch (statement.kind) {
      case "define":
        this.#define(statement.node);
        break;
      case "declare": {
        const { variable, value } = statement;
        this.declare(variable, values.get(value, values.forms.ofVariable(variable)), mask);
        break;
      }
      case "assign":
        this.#assign(statement.variable, statement.value, mask);
        break;
      case "store": {
        const { buffer, index, value } = statement;
        const form = values.forms.ofVariable({ type: "number", column: buffer });
        const to = {
          type: buffer.type,
          base: this.around.addressOf(buffer),
          indexes: values.get(index, "word"),
        };
        scatter(values.unit, to, values.get(value, form), mask);
        break;
      }
      case "if":
        this.#branch(statement, mask);
        break;
      case "block":
        values.scope(() => {
          if (exitsOf(statement.body).has(statement.label)) this.open(statement.label);
          this.run(statement.body, mask);
        });
        break;
      case "loop":
        values.scope(() => this.#loop(statement.label, statement.body, mask));
        break;
      case "break": {
        const left = this.#left.get(statement.label) as Register;
        code.set(left, left, mask ?? this.#all(), V128.or);
        break;
      }
    }
  }

  #define(node: Node): void {
    const { code, values } = this;
    if (node.op === "read") {
      const held = this.#variables
        .get(node.variable)
        ?.registers.map((register) => code.vector(register));
      values.provide(node, held ?? (this.fields as Fields).load(node.variable));
    } else if (node.op === "load" && isPinned(node)) values.provide(node, values.load(node));
    else if (needsRoutine(node, values.forms)) values.get(node, "wide");
  }

  #assign(variable: Variable, value: Node, mask: Mask): void {
    const { code, values } = this;
    const { registers, declaredUnder } = this.#variables.get(variable) ?? { registers: [] };
    const form = values.forms.ofVariable(variable);
    let next = values.get(value, form);
    if (mask && mask !== declaredUnder) {
      const lanes = form === "wide" ? values.unit.widenMask([mask]) : [mask];
      next = values.unit.blend(lanes, next, registers);
    }
    for (const [half, register] of registers.entries()) code.set(register, next[half]);
    if (variable.column) this.fields?.onAssign(variable, this.depth > 0);
  }

  #branch({ test, yes, no }: Statement & { kind: "if" }, mask: Mask): void {
    const { code, values } = this;
    const isNegated = test.op === "not";
    const [holds] = values.get(isNegated ? test.args[0] : test, "mask");
    for (const [arm, isWhereHolds] of [
      [yes, !isNegated],
      [no, isNegated],
    ] as const) {
      if (arm.length === 0) continue;
      const taken = isWhereHolds
        ? code.vector(holds, ...(mask ? [mask, V128.and] : []))
        : mask
          ? code.vector(mask, holds, V128.andNot)
          : code.vector(holds, V128.not);
      if (this.#isWorthSkipping(arm)) this.#unlessIdle(arm, taken);
      else this.run(arm, taken);
    }
  }

  #loop(label: Label, body: Body, entering: Mask): void {
    const { code } = this;
    this.open(label);
    const mask = code.vector(entering ?? this.#all());
    code.repeat(() => {
      this.depth++;
      this.values.scope(() => {
        this.run(body, mask);
        code.set(mask, this.#without(mask, exitsOf(body)));
      });
      this.depth--;
      return [mask, V128.anyTrue];
    });
  }

  #unlessIdle(body: Body, mask: Operand): void {
    this.code.when([mask, V128.anyTrue], () => {
      this.depth++;
      this.values.scope(() => this.run(body, mask));
      this.depth--;
    });
  }

  #without(mask: Mask, exits: ReadonlySet<Label>): Operand {
    const removals = [...exits].flatMap((label) => [
      this.#left.get(label) as Register,
      V128.andNot,
    ]);
    return this.code.vector(mask ?? this.#all(), ...removals);
  }

  #all(): Operand {
    return this.values.unit.constant(-1, "word")[0];
  }

  #isWorthSkipping(body: Body): boolean {
    const costOf = (statement: Statement): number => {
      if (statement.kind === "loop") return Infinity;
      if (statement.kind !== "define") return statement.kind === "store" ? 8 : 2;
      const { node } = statement;
      if (isUniform(node)) return 0;
      return needsRoutine(node, this.values.forms) ? Infinity : (COSTS[node.op] ?? 1);
    };
    return flatten(body).reduce((sum, statement) => sum + costOf(statement), 0) > WORTH_SKIPPING;
  }
}
