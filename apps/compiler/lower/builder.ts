import {
  type Buffer,
  constant,
  type Node,
  type Op,
  operation,
  type Range,
  type Statement,
  type Variable,
} from "../ir/ir.ts";

/** Appends to the body that is being written. A plain number stands for that constant. */
export class Builder {
  body: Statement[] = [];
  /** Statements so far. */
  size = 0;
  #isExact = false;

  push(statement: Statement): void {
    this.body.push(statement);
    this.size++;
  }

  op(op: Op, ...args: (Node | number)[]): Node {
    const nodes = args.map((arg) => (typeof arg === "number" ? constant(arg) : arg));
    return this.#define({ ...operation(op, ...nodes), isExact: this.#isExact });
  }

  read(variable: Variable): Node {
    return this.#define({ op: "read", type: variable.type, args: [], variable });
  }

  load(buffer: Buffer, index: Node, range: Range | undefined): Node {
    return this.#define({ op: "load", type: "number", args: [index], buffer, range });
  }

  branch(test: Node, yes: () => void, no?: () => void): void {
    this.push({ kind: "if", test, yes: this.capture(yes), no: no ? this.capture(no) : [] });
  }

  /** Gives what `write` appends to `body`, and leaves the present body as it is. */
  capture(write: () => void, body: Statement[] = []): Statement[] {
    const outer = this.body;
    this.body = body;
    write();
    this.body = outer;
    return body;
  }

  /** For bookkeeping, which no precision may round. */
  exactly<Result>(write: () => Result): Result {
    const was = this.#isExact;
    this.#isExact = true;
    const result = write();
    this.#isExact = was;
    return result;
  }

  #define(node: Node): Node {
    this.push({ kind: "define", node });
    return node;
  }
}
