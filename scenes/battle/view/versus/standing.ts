import type { World } from "tickloom";
import { el, type Stage } from "tickloom/io/browser";
import { answerStatusOf } from "tickloom/systems/secrets";
import { isPresent, playerOf, sideOf } from "../../versus/seats.ts";

/** All that the other side, and a spectator, may know of a side. */
export type Standing = "away" | "choosing" | "ready" | "idle";

const WORDS: Record<Standing, string> = {
  away: "Away",
  choosing: "Choosing…",
  ready: "Ready",
  idle: "Here",
};

/** Undefined for a spectator, and offline. */
export function ownSide({ engine }: Stage): number | undefined {
  return engine.onlinePlayer ? sideOf(engine.onlinePlayer) : undefined;
}

/** Each player has their own side on the left. */
export function isMirrored(stage: Stage): boolean {
  return ownSide(stage) === 1;
}

export function standingOf(world: World, side: number): Standing {
  if (!isPresent(world, side)) return "away";
  const status = answerStatusOf(world, playerOf(side));
  return status === "unasked" ? "idle" : status === "choosing" ? "choosing" : "ready";
}

export function standingBadge(standing: Standing, words = WORDS[standing]): HTMLElement {
  return el("span", { className: "standing", "data-standing": standing }, words);
}
