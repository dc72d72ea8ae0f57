import type { OpReturnType } from "bitecs";
import { Bitset } from "./bitset.ts";
import { Alive, Disabled, Joining } from "./core-components.ts";
import type { Component } from "./definitions.ts";
import { type Clauses, Query } from "./query.ts";
import type { EcsState } from "./state.ts";

/** A component, or bitecs's `Not(...)` or `Or(...)` of components. */
export type QueryTerm = Component | OpReturnType;

const OPERATOR = Symbol.for("bitecs-opType");
const OPERANDS = Symbol.for("bitecs-opTerms");
const END_OF_OPERANDS = Symbol("end");

interface Operation {
  readonly [OPERATOR]?: string;
  readonly [OPERANDS]: readonly Component[];
}

/** What is the same about one query in every world of a scene. */
interface Plan {
  /** Its place among each world's queries. */
  readonly index: number;
  readonly components: readonly Component[];
  readonly clauses: Clauses;
}

/** A path of terms through these leads to its query, with no key to build on each lookup. */
class Branch {
  plan: Plan | undefined;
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

/** The queries that any world of a scene has asked for. */
class Plans {
  readonly root = new Branch([]);
  count = 0;
}

/** By the set of its definitions. */
const plansByScene = new WeakMap<object, Plans>();

/** One world's queries, each made at its first use. */
export class Queries {
  readonly root: Branch;
  readonly #plans: Plans;
  readonly #queries: (Query | undefined)[] = [];

  constructor(private readonly state: EcsState) {
    const { definitions } = state.layout;
    this.#plans = plansByScene.get(definitions) ?? new Plans();
    plansByScene.set(definitions, this.#plans);
    this.root = this.#plans.root;
  }

  find(terms: readonly QueryTerm[]): Query {
    let branch = this.root;
    for (const term of terms) branch = branch.narrow(term);
    return this.at(branch);
  }

  at(branch: Branch): Query {
    return (branch.plan && this.#queries[branch.plan.index]) ?? this.#build(branch);
  }

  #build(branch: Branch): Query {
    branch.plan ??= planOf(branch.terms, this.#plans.count++);
    const { index, components, clauses } = branch.plan;
    const { state } = this;
    const sources = components.map((component) => state.store(component).members);
    const query = new Query(sources, clauses, new Bitset(state.ids.size, state.memory.slabs));
    while (this.#queries.length < index) this.#queries.push(undefined);
    this.#queries[index] = query;
    return query;
  }
}

function planOf(terms: readonly QueryTerm[], index: number): Plan {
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
  const clauses = { all: all.length, none: none.length, some: some.map(({ length }) => length) };
  return { index, components: [...all, ...none, ...some.flat()], clauses };
}

function operationOf(term: unknown): Operation {
  const operation = term as Operation | undefined;
  if (operation?.[OPERATOR] !== undefined) return operation;
  throw new Error("A query takes components, Not(...) and Or(...): world.query(A, Not(B)).");
}
