import type { Spaces } from "./spaces.ts";

/** What a batch's worlds take and give. A *row* is one agent's share: world 0's agents come first. */
export interface BatchArrays {
  /** Fill in a row of `spaces.actionSize` numbers for each agent, and call `step`. */
  readonly actions: Float32Array;
  /** Of a world that has just ended, they are the first of its next episode. */
  readonly observations: Float32Array;
  /** For a world that has just ended, its last observations. The other rows are out of date. */
  readonly finalObservations: Float32Array;
  /** 1 for each choice that `step` will accept. */
  readonly masks: Uint8Array;
  /** One for each agent, from the last step. */
  readonly rewards: Float32Array;
  /** For each world, 1 if the last step ended its game. */
  readonly terminated: Uint8Array;
  /** For each world, 1 if the last step reached `maxSteps` with the game still on. */
  readonly truncated: Uint8Array;
  /** For each world, the seed of the episode that is under way. */
  readonly seeds: Uint32Array;
}

export function createArrays(
  { agents, actionSize, observationSize, maskSize }: Spaces,
  worlds: number,
  Memory: new (bytes: number) => ArrayBufferLike,
): BatchArrays {
  const rows = worlds * agents;
  const floats = (length: number) => new Float32Array(new Memory(4 * length));
  const bytes = (length: number) => new Uint8Array(new Memory(length));
  return {
    actions: floats(rows * actionSize),
    observations: floats(rows * observationSize),
    finalObservations: floats(rows * observationSize),
    masks: bytes(rows * maskSize).fill(1),
    rewards: floats(rows),
    terminated: bytes(worlds),
    truncated: bytes(worlds),
    seeds: new Uint32Array(new Memory(4 * worlds)),
  };
}
