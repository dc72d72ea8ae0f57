import type { World } from "../runtime/world.ts";
import type { Path } from "../text/zod-messages.ts";
import type { EntityData } from "./data.ts";
import type { PlacedBatch } from "./entities.ts";
import type { Place, TextPosition } from "./problems.ts";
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

/** For tools. An entity that was spawned after its scene loaded has no origin. */
export function originOf(world: World, id: number): Origin | undefined {
  const { population, data } = world.scene;
  const found = entryFinder(population.entities)(world.serials[id]);
  if (!found) return undefined;
  const { source, path } = found.place;
  const entry = data.entities[found.entry];
  return { file: source.file, ...source.locate?.(path, false), path, entry, index: found.member };
}

/** A load hands out serials in the order of the entries, so a serial tells an entity's entry. */
export function entryFinder(entries: readonly PlacedBatch[]) {
  let spawned = 0;
  const lastSerials = entries.map(({ count }) => {
    spawned += count;
    return spawned;
  });
  return (serial: number): { entry: number; member: number; place: Place } | undefined => {
    if (!(serial >= 1 && serial <= spawned)) return undefined;
    const index = firstAtLeast(lastSerials, serial);
    const { place, placeOfMember } = entries[index];
    const member = serial - (lastSerials[index - 1] ?? 0) - 1;
    return { entry: index, member, place: placeOfMember?.(member) ?? place };
  };
}
