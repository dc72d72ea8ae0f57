import { defineEvent, entity, oneOf, u16, u32 } from "tickloom";
import { Food } from "./hero.ts";

/** The hero has eaten something `Edible`. */
export const Ate = defineEvent("Ate", { food: entity(), kind: oneOf(Food), points: u32() });
/** The hero has eaten a ghost. */
export const GhostEaten = defineEvent("GhostEaten", { ghost: entity(), points: u32() });
/** The hero has lost a life in this cell. */
export const Caught = defineEvent("Caught", { ghost: entity(), column: u16(), row: u16() });
/** The hero has cleared the level. */
export const Win = defineEvent("Win", { score: u32() });
/** The hero has lost the last life. */
export const GameOver = defineEvent("GameOver", { score: u32() });
