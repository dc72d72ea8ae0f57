import { defineEnum } from "tickloom";

/** The most creatures in a team. */
export const MOST_CREATURES = 6;
/** The most moves that a creature knows. */
export const MOST_MOVES = 4;

/** The stages of a turn, in order. */
export const STAGES = [
  "Started",
  "WaitingForActions",
  "ActionsReceived",
  "ExecutingActions",
  "Ended",
] as const;
/** The code of each of `STAGES`. */
export const BattleStage = defineEnum(STAGES);
/** @deprecated Use `BattleStage`. */
export const Stage = BattleStage;

/** The stats that rise and fall in battle. A creature has a value for the first five. */
export const STATS = [
  "attack",
  "defence",
  "specialAttack",
  "specialDefence",
  "speed",
  "accuracy",
  "evasion",
] as const;
/** The code of each of `STATS`. */
export const Stat = defineEnum(STATS);

/** A creature has one of the first six at most. Confusion and a flinch come on top. */
export const STATUSES = [
  "none",
  "burn",
  "poison",
  "badPoison",
  "paralysis",
  "sleep",
  "freeze",
  "confusion",
  "flinch",
] as const;
/** The code of each of `STATUSES`. */
export const Status = defineEnum(STATUSES);

/** A battle has one weather at a time. */
export const WEATHERS = ["none", "sun", "rain", "sand", "snow"] as const;
/** The code of each of `WEATHERS`. */
export const Weather = defineEnum(WEATHERS);

/** A battle has one terrain at a time. It does not touch airborne creatures. */
export const TERRAINS = ["none", "charge", "meadow", "mist", "aura"] as const;
/** The code of each of `TERRAINS`. */
export const Terrain = defineEnum(TERRAINS);

/** What can lie on a side of the field, for the creatures that switch in there. */
export const HAZARDS = ["shards", "caltrops", "barbs", "web"] as const;
/** The code of each of `HAZARDS`. */
export const Hazard = defineEnum(HAZARDS);

/** What takes or gives HP. */
export const CAUSES = [
  "move",
  "ability",
  "recoil",
  "drain",
  "confusion",
  "burn",
  "poison",
  "sand",
  "meadow",
  "shards",
  "caltrops",
] as const;
/** The code of each of `CAUSES`. */
export const Cause = defineEnum(CAUSES);

/** Who chooses a side's actions. */
export const Control = defineEnum(["human", "computer", "random"]);
/** What a side has chosen to do in this turn. */
export const Action = defineEnum(["none", "move", "switch"]);
/** `first` and `second` name the side that won. */
export const Result = defineEnum(["undecided", "first", "second", "draw"]);
