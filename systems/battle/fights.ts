import { defineCache } from "tickloom";
import { TriggerQueue } from "./abilities.ts";
import { Fight } from "./fight.ts";
import { rulesOf } from "./rules.ts";

/** A world's one `Fight`, which `focus` turns to each of its battles. */
export const Fights = defineCache(
  "Fights",
  (world) => new Fight(world, rulesOf(world), (fight) => new TriggerQueue(fight)),
);
