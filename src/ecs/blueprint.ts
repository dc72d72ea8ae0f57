import type { Random } from "../math/random.ts";
import { mixColours } from "./colour.ts";
import { type Column, isList } from "./column.ts";
import type { Component } from "./definitions.ts";
import type { Family } from "./family.ts";
import { isWhole } from "./fields.ts";
import type { Store } from "./store.ts";
import type { EcsWorld } from "./world.ts";

/** Checked field values as a scene writes them: with draws, and with entities by name. */
export type WrittenValues = Readonly<Record<string, unknown>>;

/** The components of a prefab or of a scene's entity. */
export interface Blueprint extends ReadonlyMap<Component, WrittenValues> {
  /** Set if it has children. */
  readonly family?: Family;
  /** Set if it has pairs, and no family to add them. */
  readonly onSpawned?: (world: EcsWorld, id: number) => void;
}

export interface FillContext {
  readonly random: Random;
  idOf(name: string): number;
}

/** Writes one element of one field for the ids from `start` up to `end`. */
export type Filler = (start: number, end: number, context: FillContext) => void;

interface Draw {
  readonly between?: readonly [unknown, unknown];
  readonly pick?: readonly unknown[];
  readonly each?: readonly unknown[];
}

/** Together these write every field of `store`, from `values` or else with its default. */
export function fillersOf(store: Store, values: WrittenValues): Filler[] {
  const fillers: Filler[] = [];
  forEachElement(store, values, (...element) => fillers.push(fillerOf(...element)));
  return fillers;
}

/** Visits each element of each field, with what `values` gives for it or else its default. */
export function forEachElement(
  store: Store,
  values: WrittenValues,
  visit: (column: Column, index: number, value: unknown) => void,
): void {
  for (const column of store.columns) {
    const { key, field } = column;
    const given = Object.hasOwn(values, key) ? values[key] : undefined;
    const elements = field.length === undefined ? [given] : ((given ?? []) as unknown[]);
    for (let index = 0; index < column.width; index++) {
      visit(column, index, elements[index] ?? field.initial);
    }
  }
}

export function fillerOf(column: Column, index: number, value: unknown): Filler {
  if (isList(column)) return column.fillerOf(value as unknown[]);
  const { data, width } = column;
  if (typeof value === "object" && value !== null) {
    const { between } = value as Draw;
    if (between && !isWhole(column.field.type)) return floatFiller(column, index, between);
    const draw = drawOf(column, value);
    return (start, end, { random }) => {
      for (let id = start; id < end; id++) column.put(id * width + index, draw(random));
    };
  }
  const codeIn = constantOf(column, value);
  return (start, end, context) => {
    const code = codeIn(context);
    if (width === 1 && end - start > 1) data.fill(code, start, end);
    else for (let id = start; id < end; id++) column.put(id * width + index, code);
  };
}

/** A loop of its own for the commonest draw, so that no number is boxed on its way to the column. */
function floatFiller(column: Column, index: number, ends: readonly unknown[]): Filler {
  const { data, width } = column;
  const [low, high] = ends.map((value) => column.encode(value));
  return (start, end, { random }) => {
    for (let id = start; id < end; id++) data[id * width + index] = random.between(low, high);
  };
}

function constantOf(column: Column, value: unknown): (context: FillContext) => number {
  const { kind } = column.field.shape;
  if (kind === "text") return () => column.encode(value);
  if (kind === "entity" && typeof value === "string") {
    return (context) => column.encode(context.idOf(value));
  }
  const code = column.encode(value);
  return () => code;
}

function drawOf(column: Column, { between, each, pick = [] }: Draw): (random: Random) => number {
  const { kind } = column.field.shape;
  if (each) {
    // A filler serves one entry of one load, and visits its ids in order.
    let next = 0;
    return () => column.encode(each[next++]);
  }
  if (!between) {
    if (kind === "text") return (random) => column.encode(random.pick(pick));
    const codes = pick.map((value) => column.encode(value));
    return (random) => random.pick(codes);
  }
  const [low, high] = between.map((value) => column.encode(value));
  if (kind === "colour") return (random) => mixColours(low, high, random.float());
  return (random) => random.integer(low, high);
}
