import { bool, defineComponent, defineEnum, f32, i32, oneOf, u8, u16, u32 } from "tickloom";
import { Direction } from "tickloom/components/grid";

/** The lives that the hero has left. */
export const Lives = defineComponent("Lives", { count: u16(3) });
/** The hero's points. */
export const Score = defineComponent("Score", { points: u32() });

/** Moves cell by cell, on a timer of its own. */
export const Walker = defineComponent("Walker", {
  heading: oneOf(Direction),
  /** 2 takes its steps twice as often as the rules say. */
  speed: f32(1, { min: 0.01 }),
  /** Ticks until it may step. The fraction carries over, so a pace need not be whole ticks. */
  restTicks: f32(0, { min: 0 }),
  /** The index of the cell that it began this tick in, to tell when two have swapped. */
  cameFrom: { ...i32(-1), hidden: true },
});

/** The one who eats the dots. */
export const Hero = defineComponent("Hero", {
  /** The turn that he takes as soon as he can, if `wantsTurn`. */
  turn: oneOf(Direction),
  wantsTurn: bool(),
  /** False on his spawn until he is steered, and against a wall. */
  isWalking: bool(),
  /** Ticks in which no ghost can harm him. */
  safeTicks: u32(),
});

/** The computer steers this hero. */
export const Autopilot = defineComponent("Autopilot", {
  /** How many cells from a ghost it still thinks of as dangerous. */
  sight: u8(6),
  /** The chance that a step ignores the ghosts. Above 0, it cannot dodge them for ever. */
  daring: f32(0.1, { min: 0, max: 1 }),
});

/** The kinds of `Edible`. */
export const Food = defineEnum(["dot", "power dot", "fruit"]);

/** A level is won when none is left. */
export const Edible = defineComponent("Edible", {
  /** What messages and sounds call it. What it does is up to the fields below. */
  kind: oneOf(Food),
  points: u32(10),
  lives: u8(),
  chaseSeconds: f32(0, { min: 0, max: 3600 }),
});
