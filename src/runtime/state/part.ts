import type { World } from "../world.ts";

/** A piece of a world's state outside its columns. Snapshots, hashes and files go through these. */
export interface Part<Saved = unknown> {
  readonly name: string;
  /** A value that later ticks leave alone, or undefined if the part holds nothing. */
  save(world: World): Saved;
  restore(world: World, saved: Saved): void;
  /** Roughly the memory that a saved value holds, for a history's budget. */
  byteLength?(saved: Saved): number;
  /** For a part that outlives its scene: passes it on to the next scene's world. */
  carryOver?(from: World, to: World): void;
}

/** What each part saved, in the order of the parts. */
export type SavedParts = readonly unknown[];

export function saveParts(parts: readonly Part[], world: World): SavedParts {
  return parts.map((part) => part.save(world));
}

export function restoreParts(parts: readonly Part[], world: World, saved: SavedParts): void {
  for (let index = 0; index < parts.length; index++) parts[index].restore(world, saved[index]);
}

export function byteLengthOfParts(parts: readonly Part[], saved: SavedParts): number {
  return parts.reduce((sum, part, index) => sum + (part.byteLength?.(saved[index]) ?? 0), 0);
}
