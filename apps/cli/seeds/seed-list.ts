import { InvalidArgumentError } from "commander";
import { LARGEST_SEED, wholeNumber } from "../options.ts";

/** Kept as ranges, so that four billion seeds take no more memory than one. */
export interface SeedList extends Iterable<number> {
  readonly count: number;
}

/** Takes `1..1000`, `7` and `1..3,10,20..29`. A range includes both of its ends. */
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
  return {
    count: ranges.reduce((sum, { first, last }) => sum + last - first + 1, 0),
    *[Symbol.iterator]() {
      for (const { first, last } of ranges) for (let seed = first; seed <= last; seed++) yield seed;
    },
  };
}
