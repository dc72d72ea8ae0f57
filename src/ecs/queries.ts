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

  /** `terms` are those of the path so far. */
  constructor(readonly terms: readonly QueryTerm[]) {}

  narrow(term: QueryTerm): Branch {
    if (typeof term === "function") return this.#follow(term, term);
    const { [OPERATOR]: operator, [OPERANDS]: operands } = operationOf(term);
    let branch = this.#follow(operator);
    for (const operand of operands) branch = branch.#follow(operand);
    return branch.#follow(END_OF_OPERANDS, term);
  }

  #follow(key: unknown, completed?: QueryTerm): Branch {
    let branch = this.#next.get(key);
    if (!branch) {
      branch = new Branch(completed ? [...this.terms, completed] : this.terms);
      this.#next.set(key, branch);
    }
    return branch;
  }
}

/** One world's queries, each made at its first use. */
export class Queries {
  readonly root = new Branch([]);

  constructor(
    private readonly size: number,
    private readonly membersOf: (component: Component) => Bitset,
  ) {}

  find(terms: readonly QueryTerm[]): Query {
    let branch = this.root;
    for (const term of terms) branch = branch.narrow(term);
    return this.at(branch);
  }

  at(branch: Branch): Query {
    branch.query ??= this.#build(branch.terms);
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
