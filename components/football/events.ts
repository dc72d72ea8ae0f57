import { defineEvent, entity, oneOf, u16 } from "tickloom";
import { Side } from "./match.ts";

/** `player` last hit the ball; in an own goal he is of the other side. */
const goal = { match: entity(), player: entity() };
/** East has scored. */
export const GoalEast = defineEvent("GoalEast", goal);
/** West has scored. */
export const GoalWest = defineEvent("GoalWest", goal);
export const BallOut = defineEvent("BallOut", { match: entity() });
export const FullTime = defineEvent("FullTime", { match: entity(), west: u16(), east: u16() });

const deed = { match: entity(), player: entity(), side: oneOf(Side) };
export const Pass = defineEvent("Pass", deed);
/** `player` has taken a teammate's pass. */
export const PassCompleted = defineEvent("PassCompleted", deed);
export const Shot = defineEvent("Shot", deed);
export const Save = defineEvent("Save", deed);
/** `player` has won the ball from its carrier. */
export const Tackle = defineEvent("Tackle", deed);
