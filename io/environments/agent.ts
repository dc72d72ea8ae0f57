import type { Command, Engine, Fields, PlayerControls, Values } from "tickloom";

/** One player's hands: the controls that a person works, and the commands that a menu sends. */
export interface Agent extends PlayerControls {
  /** From 1. */
  readonly player: number;
  send<F extends Fields>(command: Command<F>, values?: Partial<Values<F>>): void;
}

export function agentOf(engine: Engine, player: number): Agent {
  const seats = engine.input.players.length;
  if (!(Number.isInteger(player) && player >= 1 && player <= seats)) {
    throw new Error(
      `An agent cannot be player ${player}: the scene's count from 1 to ${seats}. For more, set its "players".`,
    );
  }
  const send: Agent["send"] = (command, values) => engine.send(command, values, player);
  return Object.assign(engine.controls.player(player), { player, send });
}
