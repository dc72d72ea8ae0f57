/** How many turns `sample` takes, and how long it may spend on them. */
export interface Sampling {
  /** Turns that are thrown away, for the compiler and the caches to settle. */
  readonly warmUp: number;
  readonly turns: number;
  /** Milliseconds of work after which slow turns are cut short. Warming up gets a third as many. */
  readonly patience: number;
}

/** A median needs a few, however slow they are. */
const FEWEST_TURNS = 5;

/** Takes turns of some work, which times itself, and gives the milliseconds of those that count. */
export async function sample(
  { warmUp, turns, patience }: Sampling,
  turn: (counts: boolean) => Promise<number>,
): Promise<number[]> {
  for (let done = 0, spent = 0; done < warmUp && spent < patience / 3; done++) {
    spent += await turn(false);
  }
  const times: number[] = [];
  let spent = 0;
  while (times.length < turns && (spent < patience || times.length < FEWEST_TURNS)) {
    const time = await turn(true);
    times.push(time);
    spent += time;
  }
  return times;
}

/** The least of the values that `percent` of them do not exceed. */
export function percentile(values: readonly number[], percent: number): number {
  const rank = Math.ceil((values.length * percent) / 100);
  return Float64Array.from(values).sort()[Math.max(0, rank - 1)];
}
