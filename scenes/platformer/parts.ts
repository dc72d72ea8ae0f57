import {
  bool,
  defineComponent,
  defineEvent,
  defineKey,
  defineResource,
  entity,
  f32,
  u8,
  u16,
  u32,
} from "tickloom";
import * as z from "zod/mini";

/** Speeds are in pixels a second. */
export const Hero = defineComponent("Hero", {
  runSpeed: f32(125),
  acceleration: f32(1100),
  jumpSpeed: f32(310),
  fallSpeed: f32(360),
  /** Ticks left in which a jump still works after running off a ledge. */
  grace: u8(),
  /** Ticks left in which an early press still becomes a jump on landing. */
  eagerness: u8(),
  /** Rising from a jump, which letting go cuts short. */
  isJumping: bool(),
  wasOnFloor: bool(true),
  /** Where a fall leads back to. */
  homeX: f32(),
  homeY: f32(),
});

/** The hero has been hurt and tumbles off the screen. */
export const IsDown = defineComponent("IsDown");
export const IsCoin = defineComponent("IsCoin");
export const IsHazard = defineComponent("IsHazard");
export const IsLantern = defineComponent("IsLantern");
export const IsGoal = defineComponent("IsGoal");

export const Beetle = defineComponent("Beetle", { stompSpeed: f32(260) });
export const Mushroom = defineComponent("Mushroom", { launchSpeed: f32(480) });

/** Glides to this offset from where it starts and back, once in `seconds`. */
export const Lift = defineComponent("Lift", {
  toX: f32(),
  toY: f32(),
  seconds: f32(4, { min: 0.1 }),
  ticks: u32(),
});

export const Run = defineResource("Run", {
  coins: u16(),
  allCoins: u16(),
  falls: u16(),
  /** The clock starts with the first move. */
  ticks: u32(),
  isOver: bool(),
});

export const BestTicks = defineKey("bestTicks", z.int(), { persistent: true, merge: Math.min });

export const Jumped = defineEvent("Jumped");
export const Landed = defineEvent("Landed");
export const CoinTaken = defineEvent("CoinTaken", { coin: entity() });
export const Stomped = defineEvent("Stomped", { beetle: entity() });
export const Launched = defineEvent("Launched", { mushroom: entity() });
export const LanternLit = defineEvent("LanternLit", { lantern: entity() });
export const Hurt = defineEvent("Hurt");
export const Recovered = defineEvent("Recovered", { hero: entity() });
export const Finished = defineEvent("Finished");
