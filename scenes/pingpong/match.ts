import { defineEnum, defineEvent, defineKey, defineResource, entity, oneOf, u32 } from "tickloom";
import * as z from "zod/mini";

export const Phase = defineEnum(["title", "playing", "over"]);

export const Match = defineResource("Match", {
  phase: oneOf(Phase),
  score: u32(),
  lives: u32(),
  level: u32(1),
  rings: u32(),
  lastRingTick: u32(),
  /** Multiplies a ring's points. Each ring raises it, and a flight without one resets it. */
  streak: u32(1),
});

export const Best = defineKey("best", z.int().check(z.minimum(0)), {
  persistent: true,
  merge: Math.max,
});

export const Served = defineEvent("Served");
export const RingHit = defineEvent("RingHit", { ring: entity(), streak: u32() });
export const LevelUp = defineEvent("LevelUp");
export const GameOver = defineEvent("GameOver");
