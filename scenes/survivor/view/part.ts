import type { World } from "tickloom";

/** A piece of the view. It keeps nothing of the game, so it rewinds with the world. */
export interface Part {
  readonly element: HTMLElement;
  show(world: World): void;
}

export const formatCount = (count: number): string => count.toLocaleString("en");

export function formatTime(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}
