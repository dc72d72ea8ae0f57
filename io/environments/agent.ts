import {
  CONTROLS,
  type Command,
  type Engine,
  type Fields,
  type PlayerControls,
  unknownName,
  type Values,
} from "tickloom";

/** One player's hands: the controls that a person works, and the commands that a menu sends. */
export interface Agent extends PlayerControls {
  /** From 1. */
  readonly player: number;
  send<F extends Fields>(command: Command<F>, values?: Partial<Values<F>>): void;
}

/** For each environment, the names that its agents have used. */
const usedNames = new WeakMap<object, Set<string>>();

export function agentOf(environment: object, engine: Engine, player: number): Agent {
  const seats = engine.input.players.length;
  if (!(Number.isInteger(player) && player >= 1 && player <= seats)) {
    throw new Error(
      `An agent cannot be player ${player}: the scene's count from 1 to ${seats}. For more, set its "players".`,
    );
  }
  const send: Agent["send"] = (command, values) => engine.send(command, values, player);
  const used = usedNames.get(environment) ?? new Set();
  usedNames.set(environment, used);
  const controls = engine.controls.player(player);
  const setLevel = controls.set;
  function set(name: string, level: number): void {
    if (!used.has(name)) warnIfUnknown(engine, name);
    used.add(name);
    setLevel.call(controls, name, level);
  }
  return Object.assign(controls, { player, send, set });
}

/** It is no error, since a later scene may have the action. */
function warnIfUnknown({ input }: Engine, name: string): void {
  if (input.binds(name) || CONTROLS.has(name)) return;
  const why = unknownName("action", name, input.actions);
  console.warn(`An agent's input does nothing in this scene: ${why}`);
}
