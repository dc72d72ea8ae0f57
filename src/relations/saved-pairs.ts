import type { StatePartFile } from "../runtime/state/state-part.ts";
import { isObject } from "../scene/problems.ts";
import type { PairFields, PairValue, PairValues } from "./pair-fields.ts";
import { keyOf, sourceIn, targetIn } from "./pair-key.ts";
import type { Pairs } from "./pairs.ts";
import type { Relation } from "./relation.ts";

/** An element for each pair, in order of source and then of target. */
export type SavedPairs = {
  readonly sources: Uint32Array;
  readonly targets: Uint32Array;
  readonly fields: { readonly [key: string]: Float64Array | readonly PairValue[] };
};

export function savePairs({ values, fields }: Pairs): SavedPairs {
  return toSaved(values, fields);
}

export function restorePairs(pairs: Pairs, { sources, targets, fields }: SavedPairs): void {
  const restored = new Map<number, PairValues>();
  sources.forEach((source, at) => {
    const values: Record<string, PairValue> = {};
    for (const key in fields) values[key] = fields[key][at];
    restored.set(keyOf(source, targets[at]), values);
  });
  pairs.replace(restored);
}

/** For the hash, so that a new field leaves old recordings' checkpoints valid. */
export function withoutDefaults(saved: SavedPairs, defaults: PairValues): SavedPairs {
  const fields = Object.entries(saved.fields).filter(([key, column]) =>
    column.some((value) => !Object.is(value, defaults[key])),
  );
  return { ...saved, fields: Object.fromEntries(fields) };
}

/** What a file holds, as today's definition holds it. */
export function readPairs(relation: Relation, stored: unknown, file: StatePartFile): SavedPairs {
  if (!isSavedPairs(stored)) throw new Error("it does not hold the pairs of a relation.");
  const { world } = file;
  const { fields } = world.pairs(relation);
  const kept = new Map<number, PairValues>();
  const sources = new Set<number>();
  const losses = new Set<string>();
  stored.sources.forEach((source, at) => {
    const target = stored.targets[at];
    if (!world.alive(source) || !world.alive(target)) {
      losses.add(`the pairs of ${relation.name} whose entities are gone`);
    } else if (relation.exclusive && sources.has(source)) {
      losses.add(`all but the first target of each source of ${relation.name}, which is exclusive`);
    } else {
      const values = Object.keys(relation.fields).map((key) => [
        key,
        fields.held(key, file.convert(key, stored.fields[key]?.[at])),
      ]);
      kept.set(keyOf(source, target), Object.fromEntries(values));
      sources.add(source);
    }
  });
  for (const line of losses) file.unplaced(line);
  return toSaved(kept, fields);
}

function toSaved(pairs: ReadonlyMap<number, PairValues>, { definitions }: PairFields): SavedPairs {
  const keys = new Float64Array(pairs.keys()).sort();
  const columns = Object.entries(definitions).map(([key, { shape }]) => {
    const column = Array.from(keys, (pair) => (pairs.get(pair) as PairValues)[key]);
    return [key, shape.kind === "number" ? new Float64Array(column as number[]) : column];
  });
  return {
    sources: new Uint32Array(keys.map(sourceIn)),
    targets: new Uint32Array(keys.map(targetIn)),
    fields: Object.fromEntries(columns),
  };
}

function isSavedPairs(stored: unknown): stored is SavedPairs {
  if (!isObject(stored)) return false;
  const { sources, targets, fields } = stored;
  return (
    sources instanceof Uint32Array &&
    targets instanceof Uint32Array &&
    isObject(fields) &&
    [targets, ...Object.values(fields)].every(
      (column) => (column as ArrayLike<unknown> | null)?.length === sources.length,
    )
  );
}
