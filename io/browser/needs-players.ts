import type { Scene } from "tickloom";

/** Whether a scene has several players or binds a finger, which `createInput` cannot serve. */
export function needsPlayers({ players = 1, data }: Scene): boolean {
  return players > 1 || JSON.stringify(data.tables?.input ?? {}).includes('"Finger');
}
