import { array, bool, defineComponent, entity, i8, oneOf, row, text, u8, u16 } from "tickloom";
import { Moves, Species, Trainers } from "./tables.ts";
import {
  Action,
  BattleStage,
  Control,
  HAZARDS,
  MOST_CREATURES,
  MOST_MOVES,
  Result,
  STATS,
  Stat,
  Status,
  Terrain,
  Weather,
} from "./terms.ts";

/** How a scene asks for a battle. When the scene loads, the entity gets its `Battle`. */
export const Duel = defineComponent("Duel", {
  /** With null, a random team of six. */
  trainers: array(row(Trainers), 2),
  controls: array(oneOf(Control, "computer"), 2),
  /** The run stops once every battle that asks for this has finished. */
  stopsAtEnd: bool(),
});

/** A world can hold many. A scene may set the first four fields, beside a `Duel`. */
export const Battle = defineComponent("Battle", {
  /** Of every creature. */
  level: u8(50, { min: 1, max: 100 }),
  /** A battle that is still on after this turn is a draw. */
  turnLimit: u16(1000, { min: 1 }),
  /** With false, ticks go on while nothing can happen, for a scene that animates meanwhile. */
  waits: bool(true),
  /** With false, only the game's own `world.send` chooses, as when it gathers choices in secret. */
  takesOpenChoices: bool(true),
  /** Ticks to stay in this stage. A plugin that animates the events adds to it. */
  hold: u16(),

  sides: array(entity(), 2),
  /** From 1; 0 before the first tick. */
  turn: u16(),
  /** The stage that ran last. */
  stage: oneOf(BattleStage, "Ended"),
  /** This pass through the stages only replaces the fainted, and belongs to the turn before it. */
  replacing: bool(),
  /** The side that acts first, known from `ActionsReceived` on. */
  firstToAct: u8(),
  result: oneOf(Result),

  weather: oneOf(Weather),
  terrain: oneOf(Terrain),
  /** Turns left, this one included. With 0, it lasts until something replaces it. */
  weatherTurns: u8(),
  terrainTurns: u8(),
  /** While above 0, the slower creature goes first. */
  roomTurns: u8(),
});

/** One trainer's part in a battle. */
export const Side = defineComponent("Side", {
  battle: entity({ despawnWith: true }),
  name: text(),
  control: oneOf(Control),
  /** Keeps its order. Slots past the last creature hold 0. */
  team: array(entity(), MOST_CREATURES),
  active: entity(),
  /** The buffer: what the trainer has chosen and not yet done, and its slot of moves or team. */
  action: oneOf(Action),
  slot: u8(),
  /** Layers on this side's ground, by `Hazard`. */
  hazards: array(u8(), HAZARDS.length),
});

/** One member of a team in a battle, on the field or in reserve. */
export const Creature = defineComponent("Creature", {
  battle: entity({ despawnWith: true }),
  /** 0 or 1: an index into its battle's `sides`. */
  side: u8(),
  species: row(Species),
  hp: u16(),
  maxHp: u16(),
  /** By `Stat`, before stages. */
  stats: array(u16(), Stat.speed + 1),
  /** By `Stat`, from -6 to 6. */
  stages: array(i8(), STATS.length),
  moves: array(row(Moves), MOST_MOVES),
  pp: array(u8(), MOST_MOVES),
  status: oneOf(Status),
  /** Asleep, the attempts to move until it wakes. Badly poisoned, the turns that it has suffered. */
  statusTurns: u8(),
  /** Attempts to move until its head clears; 0 if it is not confused. */
  confusionTurns: u8(),
  flinching: bool(),
  protecting: bool(),
  /** Turns in a row that it has protected itself. */
  protectStreak: u8(),
  /** The turn during which it last came in; 0 for a lead. */
  arrivedOn: u16(),
});
