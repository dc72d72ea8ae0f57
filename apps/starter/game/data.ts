import {
  bool,
  defineComponent,
  defineEvent,
  defineKey,
  defineResource,
  f32,
  u8,
  u32,
  z,
} from "tickloom";

export const IsLight = defineComponent("IsLight");

export const Wasp = defineComponent("Wasp", {
  /** Units a second. */
  speed: f32(120),
  /** Seconds until it flies and stings, so that none appears on top of the player. */
  asleep: f32(1),
});

/** Slows, fades and is gone. */
export const Spark = defineComponent("Spark", { seconds: f32(0.6), age: f32() });

export const Round = defineResource("Round", {
  score: u32(),
  /** Lights gathered in quick succession. The next is worth one more than this. */
  streak: u8(),
  /** Seconds until the streak is lost. */
  streakLeft: f32(),
  isOver: bool(),
});

export const Gathered = defineEvent("Gathered", { streak: u8() });
export const Stung = defineEvent("Stung");

/** With `merge`, a lower score from another tab or after a rewind does not replace a higher one. */
export const Best = defineKey("best", z.number(), { persistent: true, merge: Math.max });
