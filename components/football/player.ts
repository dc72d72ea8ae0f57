import { bool, defineComponent, defineEnum, entity, f32, oneOf, u8, u16 } from "tickloom";
import { Side } from "./match.ts";

/** A footballer, on one side of one match. */
export const Player = defineComponent("Player", {
  match: entity({ despawnWith: true }),
  side: oneOf(Side),
  number: u8(),
  isGoalkeeper: bool(),
  /** His place in the formation: 0 is the back line, 1 the front. */
  depth: f32(0.5, { min: 0, max: 1 }),
  /** -1 is his team's right touchline, 1 its left. */
  across: f32(0, { min: -1, max: 1 }),
});

const stat = u8(50, { max: 100 });

/** 50 is average. A goalkeeper saves with his tackling, and a carrier escapes with his pace. */
export const Stats = defineComponent("Stats", {
  pace: stat,
  passing: stat,
  shooting: stat,
  tackling: stat,
});

/** From the centre spot, so that a match plays the same wherever its pitch is drawn. */
export const PitchPosition = defineComponent("PitchPosition", { x: f32(), y: f32() });

/** A direction of length 1 times a speed, in units a tick. One who stands still keeps his direction. */
export const Movement = defineComponent("Movement", {
  x: f32(1),
  y: f32(),
  speed: f32(0, { min: 0 }),
});

/** What a player means to do. */
export const Intent = defineEnum([
  "wait",
  // The carrier
  "shoot",
  "pass",
  "run",
  "drive",
  // His teammates
  "receive",
  "chase",
  "support",
  // His opponents, who also chase
  "tackle",
  "intercept",
  "press",
  "mark",
  // The goalkeepers
  "guard",
  "save",
  "distribute",
]);

/** What a player means to do in this tick. */
export const Decision = defineComponent("Decision", {
  intent: oneOf(Intent),
  /** The spot that he runs or kicks to. */
  x: f32(),
  y: f32(),
  /** The player whom he passes to, presses, tackles or marks. */
  target: entity(),
});

/** The kinds of `Action` that a player can be in. */
export const Act = defineEnum(["initial", "move", "hit", "take", "stopped"]);

/** What came of his decision. */
export const Action = defineComponent("Action", {
  act: oneOf(Act),
  /** The direction and speed of a move or a hit. */
  x: f32(1),
  y: f32(),
  speed: f32(0, { min: 0 }),
  /** How many more ticks he is stopped for. */
  ticks: u16(),
});
