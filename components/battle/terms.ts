import { defineEnum } from "tickloom";

export const MOST_CREATURES = 6;
export const MOST_MOVES = 4;

/** The stages of a turn, in order. */
export const STAGES = [
  "Started",
  "WaitingForActions",
  "ActionsReceived",
  "ExecutingActions",
  "Ended",
] as const;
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
export const Status = defineEnum(STATUSES);

export const WEATHERS = ["none", "sun", "rain", "sand", "snow"] as const;
export const Weather = defineEnum(WEATHERS);

export const TERRAINS = ["none", "charge", "meadow", "mist", "aura"] as const;
export const Terrain = defineEnum(TERRAINS);

export const HAZARDS = ["shards", "caltrops", "barbs", "web"] as const;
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
export const Cause = defineEnum(CAUSES);

/** Who chooses a side's actions. */
export const Control = defineEnum(["human", "computer", "random"]);
export const Action = defineEnum(["none", "move", "switch"]);
/** `first` and `second` name the side that won. */
export const Result = defineEnum(["undecided", "first", "second", "draw"]);
