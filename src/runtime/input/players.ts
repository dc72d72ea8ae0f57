import { quote } from "../../text/suggest.ts";

/** The greatest value of a scene's `"players"`. */
export const MOST_PLAYERS = 8;

/** A control that is at 1 from a player's leaving until they join again. */
export const AWAY = "$away";
/** A level that the first tick of a scene with players sets. That is when they all join. */
export const STARTED = "$started";

const PREFIX = /^[2-8]:/;

/** Player 2's `KeyA` is `2:KeyA`. Player 1's is plain, as in a scene without players. */
export function controlOf(player: number, name: string): string {
  return player === 1 ? name : `${player}:${name}`;
}

export function ownerOf(control: string): number {
  return PREFIX.test(control) ? Number(control[0]) : 1;
}

/** The name that `controlOf` was given. */
export function plainName(control: string): string {
  return PREFIX.test(control) ? control.slice(2) : control;
}

export function demandPlayer(player: number, count = MOST_PLAYERS): void {
  if (Number.isInteger(player) && player >= 1 && player <= count) return;
  const advice = count === MOST_PLAYERS ? "" : ` For more, set the scene's "players".`;
  throw new Error(`There is no player ${quote(player)}: they count from 1 to ${count}.${advice}`);
}
