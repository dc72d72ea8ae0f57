// Four entities are run at a time, and a value has a lane for each of them.
import { INT32, isWord, type Knowledge, UINT32, within } from "../ir/facts.ts";
import { type Buffer, isLibraryOp, type Node, type Variable } from "../ir/ir.ts";
import type { Operand } from "./assembler.ts";

/**
 * How a value is held. Any number can be had in each of the first three forms:
 * - `wide`: the number itself, in two vectors of doubles
 * - `single`: `Math.fround` of it
 * - `word`: its 32 bits as `x | 0` gives them
 *
 * A boolean is a `mask`, whose lanes are all ones or all zeros.
 */
export type Form = "wide" | "single" | "word" | "mask";

/** Two vectors in the wide form, and one in any other. */
export type Vectors = readonly Operand[];

const ON_WORDS = /^(int32|bitAnd|bitOr|bitXor|shl|shr|ushr|imul|highWord|id)$/;
/** Arithmetic that wraps gives the right low bits, whatever the high ones. */
const WRAPPING = /^(add|sub|mul|neg|select)$/;
/** With 32-bit operands, these give the same bits in 32 as in 64 followed by a rounding. */
const ROUNDED_ONCE = /^(add|sub|mul|div|sqrt|neg|abs|min|max|sign|floor|ceil|round|trunc)$/;

export function formOfBuffer({ type }: Buffer): Form {
  return type === "f64" ? "wide" : type === "f32" ? "single" : "word";
}

/** Chooses the narrowest instructions that give the same bits as JavaScript. */
export class Forms {
  constructor(readonly knowledge: Knowledge) {}

  ofVariable(variable: Variable): Form {
    if (variable.type === "boolean") return "mask";
    if (variable.column) return formOfBuffer(variable.column);
    const facts = this.knowledge.ofVariable(variable);
    if (variable.isResult) return "wide";
    return isWord(facts) ? "word" : facts.isSingle ? "single" : "wide";
  }

  /** The form in which a node's own operation gives its exact value. */
  exactOf(node: Node): Form {
    if (node.type === "boolean") return "mask";
    if (node.op === "read") return this.ofVariable(node.variable);
    if (node.op === "load") return formOfBuffer(node.buffer);
    if (node.op === "fround") return "single";
    const facts = this.knowledge.of(node);
    if (isWord(facts) && this.canCompute(node, "word")) return "word";
    return facts.isSingle && this.canCompute(node, "single") ? "single" : "wide";
  }

  /** Whether a narrow form can be worked out from the operands in that same form. */
  canCompute(node: Node, form: Form): boolean {
    const { op } = node;
    if (op === "constant") return true;
    if (isLibraryOp(op)) return false;
    const operands = node.args.filter(({ type }) => type === "number");
    const facts = operands.map((operand) => this.knowledge.of(operand));
    if (form === "single") {
      return op === "select" || (ROUNDED_ONCE.test(op) && facts.every(({ isSingle }) => isSingle));
    }
    if (form !== "word") return false;
    if (ON_WORDS.test(op)) return true;
    if (!this.knowledge.of(node).range) return false;
    if (WRAPPING.test(op)) return true;
    return /^(abs|min|max)$/.test(op) && this.signOf(operands) !== undefined;
  }

  /** The reading of their words that is right for all of these, if there is one. */
  signOf(nodes: readonly Node[]): "S" | "U" | undefined {
    const ranges = nodes.map((node) => this.knowledge.of(node).range);
    if (ranges.every((range) => within(range, INT32))) return "S";
    return ranges.every((range) => within(range, UINT32)) ? "U" : undefined;
  }

  /** The form in which these are compared. */
  toCompare(nodes: readonly Node[]): Form {
    if (nodes[0].type === "boolean") return "mask";
    if (this.signOf(nodes)) return "word";
    return nodes.every((node) => this.knowledge.of(node).isSingle) ? "single" : "wide";
  }
}
