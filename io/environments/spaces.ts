import { z } from "tickloom";

/** The most numbers in one observation or action, and the most choices in one mask. */
const LARGEST = 1 << 24;

/** What an agent can do in one step. */
export type Actions =
  /** Discrete: a whole number from 0 up to `choices - 1`. With a list, one such number for each entry. */
  | { readonly choices: number | readonly number[] }
  /** Continuous: a number from `low[i]` to `high[i]` for each `i`. */
  | { readonly low: readonly number[]; readonly high: readonly number[] };

/** The shapes of what one agent sees and does, as plain data. */
export interface Spaces {
  readonly agents: number;
  readonly observationSize: number;
  readonly observationLow: readonly number[];
  readonly observationHigh: readonly number[];
  readonly actions: Actions;
  /** The numbers in one action. */
  readonly actionSize: number;
  /** The choices of all of a discrete action's parts together. It is 0 for a continuous action. */
  readonly maskSize: number;
}

export interface Observation {
  /** How many numbers `observe` writes. */
  readonly size: number;
  /** The least of each number, or of all. It is for learners to read: nothing is clamped. */
  readonly low?: number | readonly number[];
  readonly high?: number | readonly number[];
}

const count = z.int().check(z.minimum(1), z.maximum(LARGEST));
const listOf = <Item extends z.ZodMiniType>(item: Item) => z.array(item).check(z.minLength(1));
const bound = z.union([z.number(), z.literal([-Infinity, Infinity])]);
const bounds = z.optional(z.union([bound, z.array(bound)]));

export const observationSchema = z.strictObject({ size: count, low: bounds, high: bounds });
export const actionsSchema = z.union([
  z.strictObject({ choices: z.union([count, listOf(count)]) }),
  z.strictObject({ low: listOf(z.number()), high: listOf(z.number()) }),
]);

export function spacesOf(agents: number, observation: Observation, actions: Actions): Spaces {
  const { size, low = -Infinity, high = Infinity } = observation;
  const [observationLow, observationHigh] = [low, high].map((given) =>
    typeof given === "number" ? new Array<number>(size).fill(given) : given,
  );
  demandRanges("observation", size, observationLow, observationHigh);
  const choices = choicesOf(actions);
  const actionSize = "choices" in actions ? choices.length : actions.low.length;
  if ("low" in actions) demandRanges("actions", actionSize, actions.low, actions.high);
  const maskSize = choices.reduce((sum, part) => sum + part, 0);
  const observationSize = size;
  return {
    agents,
    observationSize,
    observationLow,
    observationHigh,
    actions,
    actionSize,
    maskSize,
  };
}

/** How many choices each part of an action has. Empty for a continuous action. */
export function choicesOf(actions: Actions): readonly number[] {
  return "choices" in actions ? [actions.choices].flat() : [];
}

function demandRanges(key: string, size: number, low: readonly number[], high: readonly number[]) {
  if (low.length !== size || high.length !== size) {
    throw new Error(
      `defineEnvironment: ${key}: "low" and "high" need ${size} numbers each, not ${low.length} and ${high.length}.`,
    );
  }
  const at = low.findIndex((least, index) => least > high[index]);
  if (at < 0) return;
  throw new Error(`defineEnvironment: ${key}: low[${at}], ${low[at]}, is above high, ${high[at]}.`);
}
