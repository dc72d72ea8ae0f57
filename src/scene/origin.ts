import type { World } from "../runtime/world.ts";
import type { Path } from "../text/zod-messages.ts";
import type { EntityData } from "./data.ts";
import type { PlacedBatch } from "./entities.ts";
import type { Place, TextPosition } from "./problems.ts";
import type { Scene } from "./scene.ts";
import { firstAtLeast } from "./search.ts";

/** Where an entity was written. Data written in code has no line or column. */
export interface Origin extends Partial<TextPosition> {
  readonly file: string;
  /** Such as `["entities", 3]`, or `["grid", "rows", 2]` for an entity that a scene key made. */
  readonly path: Path;
  /** Its entry in `scene.data.entities`, which may stand for several entities. */
  readonly entry: EntityData;
  /** Which of those it is, from 0. */
  readonly index: number;
}

/** For tools. A child, or an entity that was spawned after its scene loaded, has no origin. */
export function originOf(world: World, id: number): Origin | undefined {
  const found = entryFinder(world.scene)(world.serials[id]);
  if (!found) return undefined;
  const { source, path } = found.place;
  const entry = world.scene.data.entities[found.entry];
  return { file: source.file, ...source.locate?.(path, false), path, entry, index: found.member };
}

/** A load hands out serials in the order of the entries, so a serial tells an entity's entry. */
export function entryFinder(scene: Scene) {
  const { population, entries } = scene;
  const find = shareFinder(population.entities, ({ count }) => count);
  return (serial: number): { entry: number; member: number; place: Place } | undefined => {
    const found = find(serial);
    if (!found) return undefined;
    const { entry, offset: member } = found;
    return { entry, member, place: entries.placeOf(entry, member) };
  };
}

/** After the last entry's serials come those of each entry's descendants, one member at a time. */
export function childFinder(batches: readonly PlacedBatch[]) {
  const roots = batches.reduce((sum, { count }) => sum + count, 0);
  const find = shareFinder(
    batches,
    ({ count, family }) => count * (family?.descendants.length ?? 0),
  );
  return (serial: number): { place: Place } | undefined => {
    const found = find(serial - roots);
    if (!found) return undefined;
    const { count, family } = batches[found.entry];
    return family?.descendants[Math.floor(found.offset / count)];
  };
}

/** Deals the numbers from 1 up to the entries in turn, and finds whose share a number is in. */
function shareFinder(batches: readonly PlacedBatch[], shareOf: (batch: PlacedBatch) => number) {
  let dealt = 0;
  const lasts = new Uint32Array(batches.length).map((_, entry) => {
    dealt += shareOf(batches[entry]);
    return dealt;
  });
  return (number: number): { entry: number; offset: number } | undefined => {
    if (!(number >= 1 && number <= dealt)) return undefined;
    const entry = firstAtLeast(lasts, number);
    return { entry, offset: number - (lasts[entry - 1] ?? 0) - 1 };
  };
}
