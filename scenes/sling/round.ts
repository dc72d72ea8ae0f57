import {
  defineCommand,
  defineEnum,
  defineEvent,
  defineKey,
  defineResource,
  defineSystem,
  oneOf,
  text,
  u8,
  u16,
  u32,
  type World,
  z,
} from "tickloom";
import { Velocity } from "tickloom/components/motion";
import { Burr, Egg } from "./pieces.ts";

export const LEVELS = 8;
/** With the last burr gone, the eggs must lie still for so long. */
const CALM_TICKS = 45;
/** Units a second. */
const STILL = 12;

/** `par` is the fewest stones that solve it. */
export const Level = defineResource("Level", {
  number: u8(1),
  hint: text(),
  stones: u8(3),
  par: u8(1),
});

const Phase = defineEnum(["playing", "spoilt", "solved"]);

export const Round = defineResource("Round", {
  phase: oneOf(Phase),
  /** The tick at whose end the level was loaded. */
  began: u32(),
  thrown: u8(),
  calmTicks: u16(),
});

export const Solved = defineEvent("Solved", {});

export const Medal = { none: 0, solved: 1, par: 2 } as const;

const better = (kept: readonly number[], won: readonly number[]): number[] =>
  Array.from({ length: LEVELS }, (_, at) => Math.max(kept[at] ?? 0, won[at] ?? 0));

/** For each level in turn. */
export const Medals = defineKey("medals", z.array(z.number()), { persistent: true, merge: better });

export const isPlaying = (world: World): boolean => world.resource(Round).phase === "playing";

export const GoTo = defineCommand({
  name: "GoTo",
  fields: { level: u8(1, { min: 1, max: LEVELS }) },
  run: (world, { level }) => world.loadScene(`./${level}.scene.json`),
});

export const beginRound = defineSystem({
  name: "beginRound",
  run(world) {
    world.resource(Round).began = world.tick;
  },
});

export const judge = defineSystem({
  name: "judge",
  when: (world) => isPlaying(world) && world.query(Burr).length === 0,
  run(world) {
    const round = world.resource(Round);
    const { x, y } = world.columns(Velocity);
    const isCalm = world.query(Egg).every((id) => Math.abs(x[id]) + Math.abs(y[id]) < STILL);
    round.calmTicks = isCalm ? round.calmTicks + 1 : 0;
    if (round.calmTicks < CALM_TICKS) return;

    const { number, par } = world.resource(Level);
    const won = new Array<number>(number).fill(Medal.none);
    won[number - 1] = round.thrown <= par ? Medal.par : Medal.solved;
    world.storage.set(Medals, better(world.storage.getOption(Medals) ?? [], won));
    round.phase = "solved";
    world.emit(Solved);
  },
});
