import { defineEvent, entity, oneOf, u16 } from "tickloom";
import { Side } from "./match.ts";

/** `player` last hit the ball; in an own goal he is of the other side. */
const goal = { match: entity(), player: entity() };
/** East has scored. */
export const GoalEast = defineEvent("GoalEast", goal);
/** West has scored. */
export const GoalWest = defineEvent("GoalWest", goal);
/** The ball has left the pitch, and not into a goal. */
export const BallOut = defineEvent("BallOut", { match: entity() });
/** A match's time is up. `west` and `east` are each side's goals. */
export const FullTime = defineEvent("FullTime", { match: entity(), west: u16(), east: u16() });

const deed = { match: entity(), player: entity(), side: oneOf(Side) };
/** A player has kicked the ball as a pass. */
export const Pass = defineEvent("Pass", deed);
/** `player` has taken a teammate's pass. */
export const PassCompleted = defineEvent("PassCompleted", deed);
/** A player has kicked the ball at the goal. */
export const Shot = defineEvent("Shot", deed);
/** A goalkeeper has stopped a shot. */
export const Save = defineEvent("Save", deed);
/** `player` has won the ball from its carrier. */
export const Tackle = defineEvent("Tackle", deed);
