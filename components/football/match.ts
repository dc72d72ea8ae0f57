import {
  array,
  defineComponent,
  defineEnum,
  defineTable,
  entity,
  MOST_PLAYERS,
  oneOf,
  row,
  u8,
  u16,
  u32,
} from "tickloom";
import * as z from "zod/mini";

/** West defends the goal at -x, and East the one at +x. */
export const Side = defineEnum(["west", "east"]);

/** Why a loose ball is moving. */
export const Flight = defineEnum(["none", "pass", "shot"]);

const MOST_LINES = 6;
const LONGEST_LINE = 12;
const stat = z._default(z.int().check(z.gte(0), z.lte(100)), 50);
const hexColour = z
  .string()
  .check(z.regex(/^#[0-9a-fA-F]{6}$/, 'expected a colour such as "#ff00ff".'));

/** The teams that a match can field, by name. */
export const Teams = defineTable(
  "Teams",
  z.strictObject({
    /** The players in each line, from the back. With the goalkeeper, that is the team's size. */
    formation: z
      .array(z.int().check(z.gte(1), z.lte(LONGEST_LINE)))
      .check(z.minLength(1), z.maxLength(MOST_LINES)),
    pace: stat,
    passing: stat,
    shooting: stat,
    tackling: stat,
    shirt: z._default(hexColour, "#ffffff"),
    goalkeeperShirt: z._default(hexColour, "#ffe066"),
  }),
);

/** Fills a match with two teams when the scene loads. Without it, the scene places each Player. */
export const Fixture = defineComponent("Fixture", { west: row(Teams), east: row(Teams) });

/** The state of one match. Its arrays, and those of Statistics, are by Side. */
export const Match = defineComponent("Match", {
  ball: entity(),
  /** None while the ball is loose. */
  carrier: entity(),
  /** The side that last took the ball, so a team keeps it while its pass travels. */
  possession: oneOf(Side),
  flight: oneOf(Flight),
  /** Who last hit the ball, and for whom. */
  kicker: entity(),
  receiver: entity(),
  /** Since the ball was last taken or hit. */
  ticksSinceTouch: u32(),
  ticksPlayed: u32(),
  goals: array(u16(), 2),
});

/** On a match from full time. */
export const Finished = defineComponent("Finished");

/** The ball of a match. */
export const Ball = defineComponent("Ball", { match: entity({ despawnWith: true }) });

/** A match's running totals. Each field has one for each `Side`. */
export const Statistics = defineComponent("Statistics", {
  possessionTicks: array(u32(), 2),
  passes: array(u32(), 2),
  completedPasses: array(u32(), 2),
  shots: array(u32(), 2),
  saves: array(u32(), 2),
  /** Those that won the ball. */
  tackles: array(u32(), 2),
});

/** What a person has asked for and not yet been able to do. */
export const Request = defineEnum(["none", "pass", "shoot"]);

/**
 * A person plays for one side, with the scene's moveX, moveY, pass and shoot. It goes on the match or,
 * for several people, on an entity each.
 */
export const Human = defineComponent("Human", {
  side: oneOf(Side),
  /** Which of the scene's players this is. At 0, anyone's input counts. */
  seat: u8(0, { max: MOST_PLAYERS }),
  /** None if this entity is the match. */
  match: entity({ despawnWith: true }),
  /** Another player is switched to once he would reach the ball this many ticks sooner. */
  switchMargin: u16(22),
  /** Ticks for which a player chosen by hand stays chosen. */
  switchHold: u16(60),
  /** Ticks for which a kick asked for just before the ball arrives is remembered. */
  kickMemory: u16(25),
  /** Within this distance, a player who is steered toward the ball homes in on it. */
  assistRadius: u16(40),
  /** Who is being steered, and who would get his pass. */
  player: entity(),
  passTarget: entity(),
  request: oneOf(Request),
  requestTicksLeft: u16(),
  holdTicksLeft: u16(),
});
