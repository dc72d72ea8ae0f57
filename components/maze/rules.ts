import { bool, defineEnum, defineResource, f32, f64, oneOf, text, u8, u32 } from "tickloom";

const seconds = (initial: number) => f64(initial, { min: 0, max: 3600 });

/** The speeds and times that a level is played by. */
export const MazeRules = defineResource("MazeRules", {
  /** From one step to the next, at a `Walker.speed` of 1. Nobody steps twice in a tick. */
  heroStep: seconds(0.25),
  ghostStep: seconds(0.35),
  fleeStep: seconds(0.5),
  returnStep: seconds(0.12),
  /** The ghosts scatter, then hunt, and so on. A lost life starts that round again. */
  scatterSeconds: seconds(4),
  huntSeconds: seconds(18),
  /** The end of a chase, in which the ghosts blink. */
  blinkSeconds: seconds(2.5),
  /** An eaten ghost stays at home for this long. */
  recoverSeconds: seconds(4),
  safeSeconds: seconds(2.5),
  /** Play is held as a level begins, after a lost life, and between its outcome and what follows. */
  readySeconds: seconds(1.2),
  caughtSeconds: seconds(1),
  endSeconds: seconds(1.6),
  /** The extra steps that a ghost will walk so as not to follow another. */
  detour: f32(6, { min: 0 }),
  /** How many cells ahead it looks for others. */
  crowdSight: u8(4),
  /** For a horde: ghosts follow shared flow fields, in place of routes that avoid traffic. */
  followsFlow: bool(),
  /** With `followsFlow`, the chance that a ghost takes a wrong turning, which spreads them out. */
  straying: f32(0.1, { min: 0, max: 1 }),
  /** A new best score is stored as it is reached, and not only when a level is won or lost. */
  keepsBestAtOnce: bool(),
});

/** In `Chase` it is the hero who hunts. */
export const State = defineEnum(["Running", "Chase", "Win", "GameOver"]);

/** How the level stands, as it is played. */
export const Maze = defineResource("Maze", {
  state: oneOf(State),
  /** What is left of the chase. */
  chaseTicks: u32(),
  /** Nobody moves until these have passed. */
  heldTicks: u32(),
  /** How far the round of scattering and hunting has come. It stands still in a chase. */
  roundTicks: u32(),
});

/** Which level this scene is, and which comes next. */
export const Level = defineResource("Level", {
  number: u8(1),
  /** The scene that a win loads, by its path from this one. With none, a win ends the run. */
  next: text(),
  /** Play is held until the player starts it. */
  showsTitle: bool(),
});
