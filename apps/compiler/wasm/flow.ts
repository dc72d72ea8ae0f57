// Branches and loops, as masks of the lanes that take them.
import {
  type Body,
  isPinned,
  type Label,
  type Node,
  type Statement,
  type Variable,
} from "../ir/ir.ts";
import { exitsOf, inputsOf, isUniform } from "../ir/traverse.ts";
import { scatter } from "./access.ts";
import type { Assembler, Operand, Register } from "./assembler.ts";
import { costOf } from "./cost.ts";
import type { Vectors } from "./forms.ts";
import { type Bytes, I32, I32X4, i32, V128 } from "./opcodes.ts";
import { stepOf, withoutSkips } from "./scan-body.ts";
import { needsRoutine, type Surroundings, type Values } from "./values.ts";
import { floatOps } from "./vector-unit.ts";

/** The lanes that are running. Undefined if all are. */
export type Mask = Operand | undefined;

/** Code that costs more than this is jumped over when no lane takes it. Less is cheaper to just run. */
const WORTH_SKIPPING = 6;
/** The same within a scan, where no processor can predict the jump. */
const WORTH_SKIPPING_IN_SCAN = 60;

/** The loop over entities, which loads and stores their fields. A routine has none. */
export interface Group {
  /** A field that nothing assigns is loaded only where it is read. */
  load(field: Variable): Vectors;
  onAssign(field: Variable, maySkip: boolean): void;
  /** On the fast path: jumps out of it if a test holds. */
  leaveIf?(test: Bytes[]): void;
  /** With neighbours: writes a loop, whose turn `visit` writes, given the address of a place. */
  forEachCandidate?(visit: (address: Operand) => void): void;
  /** With neighbours: the variables that `sumsIn` gives. */
  readonly sums?: ReadonlySet<Variable>;
}

export class Flow {
  /** How many jumps could pass over the code that is being written. */
  depth = 0;
  #worthSkipping = WORTH_SKIPPING;
  readonly #variables = new Map<
    Variable,
    { registers: readonly Register[]; declaredUnder: Mask }
  >();
  /** For each variable, a read whose value it still holds. */
  readonly #unchanged = new Map<Variable, Node>();
  /** For each label, the lanes that have broken to it. */
  readonly #left = new Map<Label, Register>();

  constructor(
    private readonly code: Assembler,
    private readonly values: Values,
    private readonly around: Surroundings,
    private readonly group?: Group,
  ) {}

  /** Lanes outside `mask` may be overwritten at will. */
  declare(variable: Variable, initial: Vectors, mask: Mask): void {
    const registers = initial.map((vector) => this.code.vector(vector));
    this.#unchanged.delete(variable);
    this.#variables.set(variable, { registers, declaredUnder: mask });
  }

  /** Changes the lanes in `mask`. */
  set(variable: Variable, value: Vectors, mask: Mask): void {
    const { unit } = this.values;
    const registers = this.registersOf(variable);
    const lanes = mask && (registers.length > 1 ? unit.widenMask([mask]) : [mask]);
    const next = lanes ? unit.blend(lanes, value, registers) : value;
    for (const [half, register] of registers.entries()) this.code.set(register, next[half]);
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
          buffer,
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
      case "scan":
        this.#scan(statement, mask);
        break;
      case "serial":
        this.group?.leaveIf?.([mask ?? this.#all(), I32X4.bitmask]);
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
      this.#unchanged.set(node.variable, node);
      const held = this.#variables
        .get(node.variable)
        ?.registers.map((register) => code.vector(register));
      values.provide(node, held ?? (this.group as Group).load(node.variable));
    } else if (node.op === "load" && isPinned(node)) values.provide(node, values.load(node));
    else if (needsRoutine(node, values.forms)) values.get(node, "wide");
  }

  #assign(variable: Variable, value: Node, mask: Mask): void {
    const { values } = this;
    const isWhole = mask === this.#variables.get(variable)?.declaredUnder;
    const form = values.forms.ofVariable(variable);
    const step = this.group?.sums?.has(variable) && stepOf(variable, value, values.forms);
    if (step && mask && !isWhole && this.#unchanged.get(variable) === step.before) {
      const { unit } = values;
      const lanes = form === "wide" ? unit.widenMask([mask]) : [mask];
      const term = unit.apply(V128.and, values.get(step.term, form), lanes);
      const instruction = (form === "word" ? I32X4 : floatOps(form))[step.op];
      this.set(variable, unit.apply(instruction, this.registersOf(variable), term), undefined);
      values.arithmetic.add(form);
    } else this.set(variable, values.get(value, form), isWhole ? undefined : mask);
    this.#unchanged.delete(variable);
    if (variable.column) this.group?.onAssign(variable, this.depth > 0);
  }

  #branch({ test, yes, no }: Statement & { kind: "if" }, mask: Mask): void {
    const isNegated = test.op === "not";
    const [holds] = this.values.get(isNegated ? test.args[0] : test, "mask");
    this.#where(holds, isNegated ? no : yes, mask);
    this.#whereNot(holds, isNegated ? yes : no, mask);
  }

  #where(holds: Operand, arm: Body, mask: Mask): void {
    if (arm.length > 0) this.#arm(arm, mask ? this.code.vector(mask, holds, V128.and) : holds);
  }

  #whereNot(holds: Operand, arm: Body, mask: Mask): void {
    const { code } = this;
    if (arm.length === 0) return;
    if (mask) this.#arm(arm, code.vector(mask, holds, V128.andNot));
    else if (arm[0].kind !== "serial") this.#arm(arm, code.vector(holds, V128.not));
    else this.group?.leaveIf?.([holds, I32X4.bitmask, i32(0b1111), I32.ne]);
  }

  #arm(arm: Body, mask: Operand): void {
    if (this.#isWorthSkipping(arm)) this.#unlessIdle(arm, mask);
    else this.run(arm, mask);
  }

  #loop(label: Label, body: Body, entering: Mask): void {
    const { code } = this;
    this.open(label);
    this.#unchanged.clear();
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

  #scan(statement: Statement & { kind: "scan" }, entering: Mask): void {
    const { code, values } = this;
    const { label, candidate } = statement;
    const body = withoutSkips(statement.body);
    this.#unchanged.clear();
    // Values are written where they are first needed, which would be in every turn.
    for (const node of inputsOf(body)) {
      if (node.op !== "id" && !isUniform(node)) values.get(node, values.forms.exactOf(node));
    }
    const exits = exitsOf(body);
    const worthSkipping = this.#worthSkipping;
    this.#worthSkipping = WORTH_SKIPPING_IN_SCAN;
    this.depth++;
    values.scope(() => {
      this.open(label);
      const mask = exits.size > 0 ? code.vector(entering ?? this.#all()) : entering;
      code.block((leaveIf) =>
        this.group?.forEachCandidate?.((address) =>
          values.scope(() => {
            values.provideCandidate(candidate, address);
            this.run(body, mask);
            if (!mask || exits.size === 0) return;
            code.set(mask, this.#without(mask, exits));
            leaveIf([mask, V128.anyTrue, I32.eqz]);
          }),
        ),
      );
    });
    this.depth--;
    this.#worthSkipping = worthSkipping;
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
    return costOf(body, this.values.forms) > this.#worthSkipping;
  }
}
