import { bool, defineEnum, defineEvent, entity, f32, i8, oneOf, row, u8, u16 } from "tickloom";
import { Abilities, Moves } from "./tables.ts";
import { BattleStage, Cause, Hazard, Result, Stat, Status, Terrain, Weather } from "./terms.ts";

// A stage runs in one tick, so an event that changes a number carries what it was just after.
const battle = entity();
/** Who the event is about. */
const creature = entity();
const move = row(Moves);

/** A battle has come to a stage of its turn. */
export const StageReached = defineEvent("StageReached", {
  battle,
  turn: u16(),
  stage: oneOf(BattleStage),
  replacing: bool(),
});
/** A battle is over, with a winner or in a draw. */
export const BattleFinished = defineEvent("BattleFinished", {
  battle,
  result: oneOf(Result),
  turn: u16(),
});

/** A creature has come onto the field. */
export const SwitchedIn = defineEvent("SwitchedIn", { battle, creature, hp: u16() });
/** Not emitted for a creature that has fainted. */
export const SwitchedOut = defineEvent("SwitchedOut", { battle, creature });
/** A creature has lost the last of its HP. */
export const Fainted = defineEvent("Fainted", { battle, creature, cause: oneOf(Cause) });
/** Comes before whatever the ability does. */
export const AbilityFired = defineEvent("AbilityFired", {
  battle,
  creature,
  ability: row(Abilities),
});

/** A creature has begun a move, which may yet miss or fail. */
export const MoveUsed = defineEvent("MoveUsed", { battle, creature, move });
/** The creature lost its move to sleep, freeze, paralysis, a flinch or confusion. */
export const MovePrevented = defineEvent("MovePrevented", {
  battle,
  creature,
  status: oneOf(Status),
});
/** `creature` is the move's user. */
export const Missed = defineEvent("Missed", { battle, creature, move });
/** `creature` is the move's user. With `useless`, it landed and changed nothing. */
export const MoveFailed = defineEvent("MoveFailed", {
  battle,
  creature,
  move,
  reason: oneOf(defineEnum(["useless", "noTarget", "protected", "terrain", "immune"])),
});
/** `creature` took a blow from the foe's move. A move that hits several times emits several. */
export const Hit = defineEvent("Hit", {
  battle,
  creature,
  move,
  amount: u16(),
  hp: u16(),
  effectiveness: f32(1),
  critical: bool(),
  contact: bool(),
});
/** Any loss of HP that is not a `Hit`. */
export const Hurt = defineEvent("Hurt", {
  battle,
  creature,
  amount: u16(),
  hp: u16(),
  cause: oneOf(Cause),
});
/** A creature has regained HP. */
export const Healed = defineEvent("Healed", Hurt.fields);
/** A creature has protected itself for this turn. */
export const ProtectionRaised = defineEvent("ProtectionRaised", { battle, creature });

/** Confusion too. A flinch shows only if it costs a move, as `MovePrevented`. */
export const StatusInflicted = defineEvent("StatusInflicted", {
  battle,
  creature,
  status: oneOf(Status),
});
/** A creature is rid of a status. */
export const StatusCured = defineEvent("StatusCured", StatusInflicted.fields);
/** `change` is never 0, and `stage` is where the stat now stands. */
export const StatChanged = defineEvent("StatChanged", {
  battle,
  creature,
  stat: oneOf(Stat),
  change: i8(),
  stage: i8(),
  fell: bool(),
  byFoe: bool(),
});

/** `weather` is `none` when it has ended. */
export const WeatherChanged = defineEvent("WeatherChanged", { battle, weather: oneOf(Weather) });
/** At the end of each turn that the weather outlasts. */
export const WeatherContinued = defineEvent("WeatherContinued", WeatherChanged.fields);
/** A terrain has begun or, with `none`, ended. */
export const TerrainChanged = defineEvent("TerrainChanged", { battle, terrain: oneOf(Terrain) });
/** The room, in which the slower creature goes first, has begun or ended. */
export const RoomChanged = defineEvent("RoomChanged", { battle, reversed: bool() });
/** `side` is where it lies, and `layers` is 0 when it has been cleared. */
export const HazardChanged = defineEvent("HazardChanged", {
  battle,
  side: u8(),
  hazard: oneOf(Hazard),
  layers: u8(),
});

/** Every event that a battle emits. */
export const BATTLE_EVENTS = [
  StageReached,
  BattleFinished,
  SwitchedIn,
  SwitchedOut,
  Fainted,
  AbilityFired,
  MoveUsed,
  MovePrevented,
  Missed,
  MoveFailed,
  Hit,
  Hurt,
  Healed,
  ProtectionRaised,
  StatusInflicted,
  StatusCured,
  StatChanged,
  WeatherChanged,
  WeatherContinued,
  TerrainChanged,
  RoomChanged,
  HazardChanged,
] as const;
