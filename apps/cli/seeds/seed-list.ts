import { InvalidArgumentError } from "commander";
import { LARGEST_SEED, wholeNumber } from "../options.ts";

/** Kept as ranges, so that four billion seeds take no more memory than one. */
export interface SeedList {
  /** Each includes both of its ends. */
  readonly ranges: readonly { readonly first: number; readonly last: number }[];
  readonly count: number;
  /** The seeds from this place in the list, which counts from 0. */
  from(index: number): Iterable<number>;
}

/** Takes `1..1000`, `7` and `1..3,10,20..29`. */
export function parseSeeds(typed: string): SeedList {
  const ranges = typed.split(",").map((part) => {
    const ends = part.trim().split("..");
    if (ends.length > 2 || ends.some((end) => !/^(0|[1-9][\d_e]*)$/.test(end))) {
      throw new InvalidArgumentError("Give seeds and ranges, such as 1..1000 or 1..3,10.");
    }
    const [first, last = first] = ends.map(wholeNumber(LARGEST_SEED));
    if (first > last) throw new InvalidArgumentError(`A range runs upward: ${last}..${first}.`);
    return { first, last };
  });
  return seedList(ranges);
}

export function seedList(ranges: SeedList["ranges"]): SeedList {
  return {
    ranges,
    count: ranges.reduce((sum, { first, last }) => sum + last - first + 1, 0),
    *from(index) {
      let skipped = index;
      for (const { first, last } of ranges) {
        for (let seed = first + skipped; seed <= last; seed++) yield seed;
        skipped = Math.max(0, skipped - (last - first + 1));
      }
    },
  };
}
