import { bool, defineComponent, f32, u16 } from "tickloom";

// These sit on the match, so that matches in one world can differ. Speeds are in units a tick.

const LARGEST = 100_000;
const size = (initial: number) => f32(initial, { min: 0.01, max: LARGEST });
const amount = (initial: number) => f32(initial, { min: 0, max: LARGEST });
const share = (initial: number) => f32(initial, { min: 0, max: 1 });

/** The measurements of one match's pitch. */
export const Pitch = defineComponent("Pitch", {
  length: size(700),
  width: size(400),
  goalWidth: size(72),
  /** The penalty area, which a goalkeeper does not leave for a loose ball. */
  boxLength: size(100),
  boxWidth: size(220),
});

/** The numbers that one match is played by. */
export const MatchRules = defineComponent("MatchRules", {
  seconds: size(300),
  /** The run stops once every match with this set is over. */
  stopsTheRun: bool(true),

  runSpeed: size(1.4),
  /** Below `runSpeed`, so that a carrier who never passes is caught. */
  dribbleSpeed: size(1.2),
  /** For keeping a place in the formation. */
  jogSpeed: size(1.2),
  diveSpeed: size(2.3),
  /** How much faster a pace of 100 is than one of 50. */
  paceEffect: f32(0.1, { min: 0, max: 0.9 }),
  /** The share of a change of speed or direction that a player makes in a tick. */
  agility: f32(0.2, { min: 0.01, max: 1 }),
  /** A player slows down within this distance of where he is going. */
  brakingDistance: size(10),

  /** A pass is weighted to arrive at `passArrivalSpeed`, but leaves no faster than `passSpeed`. */
  passSpeed: size(6),
  passArrivalSpeed: size(3.2),
  shotSpeed: size(7),
  /** The share of its speed that a loose ball loses in a tick. */
  friction: share(0.012),
  /** The share of its speed that the ball keeps when it goes out. */
  bounce: share(0.6),
  /** How far ahead of its carrier the ball goes, and how fast it can get there when he turns. */
  carryDistance: amount(8),
  carrySpeed: size(4),

  /** Reaches are measured to the ball, so a carrier shields it from those behind him. */
  tackleReach: size(8),
  takeReach: size(10),
  saveReach: size(14),
  /** Anyone in reach can take a ball that is slower than this. */
  easySpeed: amount(2),

  /** Chances are between average players: for a pass or a shot, from `typicalKick` away. */
  passChance: share(0.72),
  shotChance: share(0.55),
  typicalKick: size(120),
  /** At full stretch; a ball that is nearer is easier. */
  tackleChance: share(0.5),
  interceptChance: share(0.6),
  saveChance: share(0.7),
  /** How far a failed kick goes astray at most, sideways for each unit forward. */
  stray: amount(0.45),

  /** Long enough that the kicker cannot take his own kick. */
  stoppedAfterKick: u16(14),
  /** Ticks that a tackled player stays down, so that he cannot win the ball straight back. */
  stoppedAfterTackle: u16(30),
  stoppedAfterFailedTackle: u16(25),
  /** After a failed save or interception, so that one ball gives him one try. */
  stoppedAfterMiss: u16(14),
  stoppedAfterGoal: u16(100),
});

/** How the computer plays. A rating of 1 is a very good option. */
export const Tactics = defineComponent("Tactics", {
  /** Ticks that a carrier takes to control the ball, and that a goalkeeper holds it. */
  settleTicks: u16(16),
  goalkeeperHoldTicks: u16(50),
  /** Ticks before the other side reacts to a kick. */
  reactionTicks: u16(5),

  /** A shot rates `shotRating` from the goal line, and nothing from `shootingRange`. */
  shotRating: amount(3.1),
  shootingRange: size(210),
  /** How far inside a post a shot is aimed. */
  postMargin: amount(7),
  passRating: amount(0.65),
  /** Added for a pass that gains `longestPass` toward goal, and taken off for one that loses it. */
  progressRating: amount(0.9),
  /** Added for a pass to the touchline. */
  wingRating: amount(0.4),
  /** What is left of the rating of a pass straight back to where the ball came from. */
  returnPassShare: share(0.5),
  shortestPass: size(40),
  longestPass: size(240),
  /** A pass is played to where its receiver will be in this many ticks. */
  passLeadTicks: u16(14),
  /** Above the best that a run can rate, so that he drives whenever the way is clear. */
  driveRating: amount(0.83),
  runRating: amount(0.55),
  /** How far ahead a carrier looks for room, and the ticks after which that rates half as much. */
  runLength: size(55),
  patienceTicks: u16(200, { min: 1 }),
  /** An opponent spoils a lane within `laneWidth` of it, plus `laneSpread` for each unit along it. */
  laneWidth: size(14),
  laneSpread: amount(0.15),

  /** Each side's first to a loose ball goes from anywhere, and its second from this near. */
  chaseRadius: amount(60),
  /** The presser heads for where the ball will be in at most this many ticks. */
  pressLeadTicks: u16(25),
  /** A marker stands this far goal-side, and strays at most `markLeash` from his place for it. */
  markDistance: amount(24),
  markLeash: amount(25),
  /** Markers with an attacker this near their place pick first. */
  markRadius: amount(75),
  /** A marker changes man only for one whose distance is under this share of his own man's. */
  markLoyalty: share(0.7),
  /** A supporting player backs away from opponents within this distance of his place. */
  spaceRadius: size(50),
  /** A forward darts this far ahead of his place and back, once in `dartTicks`. */
  dartLength: amount(45),
  dartTicks: u16(220, { min: 1 }),
  /** How far off his line a goalkeeper stands. */
  guardDistance: amount(14),

  /** The formation's size, and how far up or back its middle is, in shares of the pitch. */
  attackLength: share(0.5),
  attackWidth: share(0.95),
  attackPush: share(0.06),
  defenceLength: share(0.4),
  defenceWidth: share(0.62),
  defenceDrop: share(0.08),
  /** The share of the ball's way along and across the pitch that the formation follows. */
  followAlong: share(0.65),
  followAcross: share(0.25),
  /** The formation stays this share of the pitch's length from each goal line. */
  endMargin: f32(0.08, { min: 0, max: 0.5 }),
});
