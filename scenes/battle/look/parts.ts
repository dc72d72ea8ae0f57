import {
  array,
  bool,
  defineComponent,
  defineEnum,
  defineEvent,
  defineList,
  defineResource,
  defineTable,
  entity,
  f32,
  i8,
  i32,
  oneOf,
  type RowOf,
  text,
  u8,
  u16,
  u32,
  type World,
} from "tickloom";
import { Battle, HAZARDS, STATS, Status, Terrain, Weather } from "tickloom/components/battle";
import * as z from "zod/mini";

/** By species. */
export const Looks = defineTable(
  "Looks",
  z.strictObject({
    /** A square frame, in which it faces right. */
    frame: z.string(),
    size: z._default(z.number().check(z.positive()), 195),
    /** How far above the ground it floats. */
    hover: z._default(z.number(), 0),
  }),
);

const EGG = { frame: "creatures/20", size: 180, hover: 0 };

export function lookOf(content: Pick<World, "table">, species: string | null): RowOf<typeof Looks> {
  const looks = content.table(Looks);
  return species !== null && looks.has(species) ? looks.get(species) : EGG;
}

/** The one battle that the arena shows, or 0. */
export function shownBattle(world: World): number {
  return world.query(Battle)[0] ?? 0;
}

export const Pose = defineEnum([
  "away",
  "enter",
  "stand",
  "lunge",
  "cast",
  "reel",
  "dodge",
  "shiver",
  "leave",
  "faint",
  "cheer",
]);

// A stage happens in one tick and takes seconds to tell. These three hold what has been told so far.

export const ShownCreature = defineComponent("ShownCreature", {
  hp: u16(),
  /** Slides toward `hp`. */
  bar: f32(),
  status: oneOf(Status),
  confused: bool(),
  shielded: bool(),
  stages: array(i8(), STATS.length),
  pose: oneOf(Pose),
  /** Seconds in this pose. */
  posed: f32(),
});

export const ShownSide = defineComponent("ShownSide", {
  active: entity(),
  hazards: array(u8(), HAZARDS.length),
  shadow: entity(),
  /** The shield or the block of ice around its creature. */
  shell: entity(),
});

export const ShownField = defineResource("ShownField", {
  weather: oneOf(Weather),
  terrain: oneOf(Terrain),
  reversed: bool(),
});

export const Telling = defineResource("Telling", {
  /** From the first tick of a battle until its result is told. */
  isOn: bool(),
  lines: u32(),
  /** The last tick in which something was being told. */
  busyAt: u32(),
  /** A view may mirror the picture. So no writing goes in it, and `HpChangeShown` stands in. */
  isMirrorable: bool(),
});

export const HpChangeShown = defineEvent("HpChangeShown", { side: u8(), change: i32() });

/** Who a line is about; a `turn` is a heading. */
export const Voice = defineEnum(["first", "second", "field", "turn"]);

export const LogLine = defineComponent("LogLine", {
  number: u32(),
  text: text(),
  voice: oneOf(Voice),
});

/** Each stage so far, by `BattleStage`, with the tick by which all of it has been told. */
export const Chapters = defineList("Chapters", {
  turn: u16(),
  stage: u8(),
  replacing: u8(),
  tick: u32(),
});

/** Shows while its side has this `layer` of the hazard. */
export const Trap = defineComponent("Trap", { side: entity(), hazard: u8(), layer: u8() });
