/**
 * An *own input* is one player's share of a tick's input, written as if they were player 1. It cannot
 * speak for anybody else, so it is the form in which input travels between machines.
 */
import { quote } from "../../text/suggest.ts";
import { Edit } from "../definitions/edit.ts";
import { AWAY, controlOf, ownerOf, plainName, STARTED } from "./players.ts";
import { NO_INPUT, type SentCommand, senderOf, sentBy, type TickInput } from "./tick-input.ts";

/** The own input of a player who leaves. */
export const LEAVE: TickInput = { controls: { [AWAY]: 1 } };
/** The own input of a player who joins, or comes back. */
export const JOIN: TickInput = { controls: { [AWAY]: 0 } };

type Change = readonly [control: string, level: number];

/** One player's share of a tick's input. */
export function ownInputOf({ controls = {}, commands = [] }: TickInput, player: number): TickInput {
  return inputFrom(
    Object.entries(controls)
      .filter(([control]) => ownerOf(control) === player)
      .map(([control, level]) => [plainName(control), level]),
    commands.filter((sent) => senderOf(sent) === player).map((sent) => sentBy(1, sent)),
  );
}

/** The input of a tick, from each player's own, with player 1's first. */
export function mergeInputs(owns: readonly (TickInput | undefined)[]): TickInput {
  const changes: Change[] = [];
  const commands: SentCommand[] = [];
  for (let player = 1; player <= owns.length; player++) {
    const own = owns[player - 1];
    if (!own || own === NO_INPUT) continue;
    for (const [name, level] of Object.entries(own.controls ?? {})) {
      changes.push([controlOf(player, name), level]);
    }
    for (const sent of own.commands ?? []) commands.push(sentBy(player, sent));
  }
  return inputFrom(changes, commands);
}

/** Why an own input that came from another machine cannot be accepted, if it cannot. */
export function ownInputProblem({ controls = {}, commands = [] }: TickInput): string | undefined {
  for (const [control, level] of Object.entries(controls)) {
    if (ownerOf(control) !== 1) return `${quote(control)} is another player's control.`;
    if (control === STARTED) return `${quote(control)} is the engine's to set.`;
    if (!Number.isFinite(level)) return `${quote(control)} cannot be set to ${quote(level)}.`;
  }
  for (const { name, player } of commands) {
    if (player !== undefined) return `the command ${quote(name)} names its own sender.`;
    if (name === Edit.name) return "the inspector's edits are not accepted from another machine.";
  }
  return undefined;
}

function inputFrom(changes: readonly Change[], commands: readonly SentCommand[]): TickInput {
  if (changes.length === 0) return commands.length === 0 ? NO_INPUT : { commands };
  const controls = Object.fromEntries(changes);
  return commands.length === 0 ? { controls } : { controls, commands };
}
