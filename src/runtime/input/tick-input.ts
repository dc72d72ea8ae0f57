import type { JsonObject } from "../json.ts";

/** The level of each control, by name. One that is missing is at 0. */
export type Levels = Readonly<Record<string, number>>;

export type SentCommand = {
  readonly name: string;
  readonly values: JsonObject;
  /** Left out for player 1. */
  readonly player?: number;
};

/** All that reaches one tick from outside. */
export type TickInput = {
  /** Only the controls whose level changed, each under its name from `controlOf`. */
  readonly controls?: Levels;
  /** In order of player, and then as they were sent. */
  readonly commands?: readonly SentCommand[];
};

export const NO_INPUT: TickInput = Object.freeze({});

export function senderOf({ player = 1 }: SentCommand): number {
  return player;
}

export function sentBy(player: number, { name, values }: SentCommand): SentCommand {
  return player === 1 ? { name, values } : { name, values, player };
}

/** A new map, which holds no zeros. */
export function withChanges(levels: ReadonlyMap<string, number>, changes: Levels = {}) {
  const changed = new Map(levels);
  for (const [control, level] of Object.entries(changes)) {
    if (level === 0) changed.delete(control);
    else changed.set(control, level);
  }
  return changed;
}
