import { FileError, type Place } from "tickloom";

/** Cells in all tile layers together, empty ones included: 64 MiB unpacked. */
export const MOST_CELLS = 16_777_216;
/** Tiles that are not empty: four full layers of 1,024 by 1,024. */
export const MOST_TILES = 4_194_304;
export const MOST_OBJECTS = 100_000;
/** Groups count as layers. */
export const MOST_LAYERS = 1024;
export const DEEPEST_GROUPS = 16;
/** Levels of XML elements. */
export const DEEPEST_ELEMENTS = 64;

const LIMITS = { layers: MOST_LAYERS, cells: MOST_CELLS, tiles: MOST_TILES, objects: MOST_OBJECTS };

/** Counts what one map holds, and refuses it past a limit. */
export class Budget {
  readonly #used = { layers: 0, cells: 0, tiles: 0, objects: 0 };

  spend(what: keyof typeof LIMITS, count: number, { place }: { readonly place: Place }): void {
    this.#used[what] += count;
    if (this.#used[what] > LIMITS[what])
      refuse(
        place,
        `the map has more than the limit of ${LIMITS[what]} ${what}. Split it into several.`,
      );
  }
}

/** Reports a problem after which there is no point in going on with the map. */
export function refuse(place: Place, message: string): never {
  place.report(message);
  return giveUp();
}

/** Leaves a map whose problems have been reported. */
export function giveUp(): never {
  throw new FileError([]);
}
