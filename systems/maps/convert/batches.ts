import type { EntityData, Place } from "tickloom";
import type { Point } from "../model.ts";
import type { Components, Conversion } from "./conversion.ts";

/** An entity, but for its Position. Those of one `kind` differ only in the values of their fields. */
export interface Model {
  readonly kind: string;
  readonly prefab: string | undefined;
  readonly components: Components;
  readonly place: Place;
}

/** Of Collider and of Parent. */
const OWNER_FIELDS = ["partOf", "entity"];

/** A model with no prefab. An entry cannot vary a list or an owner, so models of one kind share those. */
export function modelOf(components: Components, place: Place): Model {
  const fieldOf = ([key, value]: [string, unknown]) =>
    Array.isArray(value) || OWNER_FIELDS.includes(key) ? `${key}[${value}]` : key;
  const kind = Object.entries(components)
    .map(([name, values]) => `${name}:${Object.entries(values).map(fieldOf)}`)
    .join(" ");
  return { kind, prefab: undefined, components, place };
}

interface Batch {
  readonly models: Model[];
  readonly x: number[];
  readonly y: number[];
}

/** Gathers many entities into few entries, which load a column at a time. */
export class Batches {
  readonly #batches: Batch[] = [];
  readonly #byKind = new Map<string, Batch>();

  /** With `keepOrder`, only neighbours share an entry, so that ids follow the order of the calls. */
  constructor(
    private readonly conversion: Conversion,
    private readonly keepOrder = false,
  ) {}

  add(model: Model, { x, y }: Point): void {
    let batch = this.#byKind.get(model.kind);
    if (!batch || (this.keepOrder && batch !== this.#batches.at(-1))) {
      batch = { models: [], x: [], y: [] };
      this.#batches.push(batch);
      this.#byKind.set(model.kind, batch);
    }
    batch.models.push(model);
    batch.x.push(x);
    batch.y.push(y);
  }

  /** Entities that have no prefab go into the pool of `pooledAs`, if that is given. */
  flush(pooledAs?: string): void {
    for (const batch of this.#batches.splice(0)) {
      const [{ prefab, place }] = batch.models;
      const origin = prefab
        ? { prefab }
        : pooledAs
          ? { prefab: this.conversion.emptyPrefab(pooledAs), pool: true }
          : {};
      this.conversion.scene.addEntity({ ...origin, ...entryOf(batch) }, place);
    }
    this.#byKind.clear();
  }
}

function entryOf({ models, x, y }: Batch): EntityData {
  const distinct = [...new Set(models)];
  const components: Components = { Position: { x: eachOf(x), y: eachOf(y) } };
  if (models[0].components.Pinned) components.Pinned = { ...components.Position };
  for (const [name, values] of Object.entries(models[0].components)) {
    components[name] ??= {};
    for (const [key, first] of Object.entries(values)) {
      const read = (model: Model) => model.components[name][key];
      components[name][key] =
        Array.isArray(first) || distinct.every((model) => read(model) === first)
          ? first
          : { each: models.map(read) };
    }
  }
  return { count: models.length, components };
}

function eachOf(values: readonly number[]): unknown {
  return values.every((value) => value === values[0]) ? values[0] : { each: values };
}
