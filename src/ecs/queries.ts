import type { OpReturnType } from "bitecs";
import type { Bitset } from "./bitset.ts";
import { Alive, Disabled, Joining } from "./core-components.ts";
import type { Component } from "./definitions.ts";
import { Query } from "./query.ts";

/** A component, or bitecs's `Not(...)` or `Or(...)` of components. */
export type QueryTerm = Component | OpReturnType;

const OPERATOR = Symbol.for("bitecs-opType");
const OPERANDS = Symbol.for("bitecs-opTerms");
const END_OF_OPERANDS = Symbol("end");

interface Operation {
  readonly [OPERATOR]?: string;
  readonly [OPERANDS]: readonly Component[];
}

/** A path of terms through these leads to its query, with no key to build on each lookup. */
class Branch {
  query: Query | undefined;
  readonly #next = new Map<unknown, Branch>();

  follow(key: unknown): Branch {
    let branch = this.#next.get(key);
    if (!branch) {
      branch = new Branch();
      this.#next.set(key, branch);
    }
    return branch;
  }
}

/** One world's queries, each made at its first use. */
export class Queries {
  readonly #root = new Branch();

  constructor(
    private readonly size: number,
    private readonly membersOf: (component: Component) => Bitset,
  ) {}

  find(terms: readonly QueryTerm[]): Query {
    let branch = this.#root;
    for (let index = 0; index < terms.length; index++) {
      const term = terms[index];
      if (typeof term === "function") {
        branch = branch.follow(term);
        continue;
      }
      const { [OPERATOR]: operator, [OPERANDS]: operands } = operationOf(term);
      branch = branch.follow(operator);
      for (const operand of operands) branch = branch.follow(operand);
      branch = branch.follow(END_OF_OPERANDS);
    }
    branch.query ??= this.#build(terms);
    return branch.query;
  }

  #build(terms: readonly QueryTerm[]): Query {
    const all: Component[] = [Alive];
    const none: Component[] = [];
    const some: (readonly Component[])[] = [];
    for (const term of terms) {
      if (typeof term === "function") {
        all.push(term);
        continue;
      }
      const { [OPERATOR]: operator, [OPERANDS]: operands } = operationOf(term);
      if (operands.some((operand) => typeof operand !== "function")) {
        throw new Error(`${operator}(...) takes components; operators cannot be nested.`);
      }
      if (operator === "Or") some.push(operands);
      else (operator === "Not" ? none : all).push(...operands);
    }
    const wanted = [...all, ...some.flat()];
    none.push(...[Disabled, Joining].filter((tag) => !wanted.includes(tag)));
    const sets = (components: readonly Component[]) => components.map(this.membersOf);
    return new Query({ all: sets(all), none: sets(none), some: some.map(sets) }, this.size);
  }
}

function operationOf(term: unknown): Operation {
  const operation = term as Operation | undefined;
  if (operation?.[OPERATOR] !== undefined) return operation;
  throw new Error("A query takes components, Not(...) and Or(...): world.query(A, Not(B)).");
}
