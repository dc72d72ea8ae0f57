import type { Engine, Io } from "tickloom";
import { agentOf } from "./agent.ts";
import { actionCheck } from "./check-action.ts";
import { demandEnvironment, type Environment } from "./environment.ts";
import { Senses } from "./senses.ts";

/** Chooses an action. Both arrays are reused. */
export type Policy = (observation: Float32Array, mask: Uint8Array) => number | ArrayLike<number>;

/** A tap takes one tick to press and one to release. */
const TICKS_A_TAP = 2;

/** An IO that has a policy play a live game, through the same input as a person. */
export function agentIo(
  environment: Environment,
  policy: Policy,
  { player = 1 }: { readonly player?: number } = {},
): Required<Pick<Io, "pollInput">> {
  demandEnvironment("agentIo", environment);
  const { spaces, ticksPerStep, begin } = environment;
  const senses = new Senses(environment);
  const problemOf = actionCheck(spaces);
  let lastTick = Infinity;
  let dueTick = 0;
  let hasBegun = false;

  function decide({ world }: Engine): Float32Array {
    const mask = senses.mask(world, player);
    const chosen = policy(senses.observe(world, player), mask);
    const action = Float32Array.from(typeof chosen === "number" ? [chosen] : (chosen ?? []));
    const problem =
      action.length === spaces.actionSize
        ? problemOf(action, mask, 0)
        : `an action's length must be ${spaces.actionSize}, not ${action.length}.`;
    if (problem) throw new Error(`The policy of player ${player}: ${problem}`);
    return action;
  }

  /** Gives the ticks until it is next due. */
  function play(engine: Engine): number {
    const { world } = engine;
    if (begin && !hasBegun) {
      hasBegun = true;
      begin(agentOf(environment, engine, player), world, engine);
      return 1;
    }
    if (environment.isOver?.(world)) {
      begin?.(agentOf(environment, engine, player), world, engine);
      return TICKS_A_TAP;
    }
    if (!world.waiting && environment.isReady && !environment.isReady(world)) return 0;
    environment.act(agentOf(environment, engine, player), decide(engine), world);
    return ticksPerStep;
  }

  return {
    pollInput(engine) {
      const { tick } = engine;
      if (tick < lastTick) dueTick = tick;
      lastTick = tick;
      // After a rewind, a press would discard the future that is on record.
      if (engine.live.recorder?.recordedInput?.()) return;
      if (tick >= dueTick || engine.world.waiting) dueTick = tick + play(engine);
    },
  };
}
