import { bool, defineComponent, defineEnum, f32, i16, oneOf, u8, u32 } from "tickloom";

/** While the ghosts hunt, each one's personality picks among the last three. */
export const Mode = defineEnum([
  "waiting",
  "leaving",
  "returning",
  "fleeing",
  "scattering",
  "hunting",
  "roaming",
  "retreating",
]);

/** The corner of the maze that a ghost scatters to. */
export const Corner = defineEnum(["topLeft", "topRight", "bottomLeft", "bottomRight"]);

/** Hunts the hero through the maze, and flees during a chase. */
export const Ghost = defineComponent("Ghost", {
  /** What eating it scores. */
  points: u32(100),
  /** Where it scatters to. */
  corner: oneOf(Corner),
  /** How much longer it waits at home. */
  waitSeconds: f32(0, { min: 0 }),
  mode: oneOf(Mode),
  /** The cell that it is making for, while it hunts or scatters. */
  targetColumn: i16(),
  targetRow: i16(),
  /** From a change of mode until its next step. */
  mayReverse: bool(),
});

/** Goes for the hero. */
export const Hunter = defineComponent("Hunter");
/** Goes for a cell ahead of the hero. */
export const Ambusher = defineComponent("Ambusher", { cellsAhead: u8(3) });
/** Goes straight until it is blocked, then any way at random. */
export const Wanderer = defineComponent("Wanderer");
/** Approaches from afar, and retreats when the hero is `within` so many steps. */
export const Shy = defineComponent("Shy", { within: u8(3) });
