import type { Component, Field, Resource, World } from "tickloom";
import { short } from "./shape-problem.ts";

/** The bound on a number whose field sets none. Rapier's sums of larger ones could overflow. */
export const LARGEST_NUMBER = 1e12;
/** The bits of every field, for an entity that Rapier has not been given yet. */
export const EVERYTHING = -1;

type Definition = Component | Resource;
export type MirroredColumns = readonly ArrayLike<number>[];

/**
 * At most 31 fields, whose values as Rapier last had them are kept for each entity. Comparing with
 * those finds a write of any kind, and finds the same ones in a run that was rewound.
 */
export class Mirror {
  readonly #fields: { readonly of: Definition; readonly key: string }[];

  constructor(...groups: readonly (readonly [Definition, ...keys: string[]])[]) {
    this.#fields = groups.flatMap(([of, ...keys]) => keys.map((key) => ({ of, key })));
  }

  get width(): number {
    return this.#fields.length;
  }

  /** Where a field is among the kept values. */
  indexOf(of: Definition, key: string): number {
    return this.#fields.findIndex((field) => field.of === of && field.key === key);
  }

  /** The bits that stand for these fields among changes. */
  bits(of: Definition, ...keys: string[]): number {
    return keys.reduce((bits, key) => bits | (1 << this.indexOf(of, key)), 0);
  }

  columnsIn(world: World): MirroredColumns {
    return this.#fields.map(({ of, key }) => world.columns(of)[key] as ArrayLike<number>);
  }

  /** What is wrong with the first of these fields that Rapier must not be given. */
  problem(columns: MirroredColumns, id: number, bits = EVERYTHING): string | undefined {
    for (let index = 0; index < columns.length; index++) {
      if ((bits & (1 << index)) === 0) continue;
      const { of, key } = this.#fields[index];
      const problem = numberProblem(of.fields[key], columns[index][id]);
      if (problem) return `${of.name}.${key} ${problem}`;
    }
    return undefined;
  }

  /** Throws the `problem`, with the entity's name. */
  check(world: World, columns: MirroredColumns, id: number, bits = EVERYTHING): void {
    const problem = this.problem(columns, id, bits);
    if (problem) throw new Error(`Physics cannot use ${world.describe(id)}: its ${problem}`);
  }
}

function numberProblem({ shape }: Field, value: number): string | undefined {
  if (shape.kind === "enum" && value >= shape.names.length)
    return `is ${value}, which is no choice.`;
  if (shape.kind !== "number") return undefined;
  const min = Math.max(shape.min, -LARGEST_NUMBER);
  const max = Math.min(shape.max, LARGEST_NUMBER);
  if (value >= Math.fround(min) && value <= Math.fround(max)) return undefined;
  if (Number.isNaN(value)) return "is NaN.";
  return `is ${short(value)}, and must be from ${min} to ${max}.`;
}
