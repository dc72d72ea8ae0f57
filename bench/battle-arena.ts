import { Engine, Random, readScene, type World } from "tickloom";
import { Battle, type Trainer, Trainers } from "tickloom/components/battle";
import { nodeHost } from "tickloom/io/node";
import { type Contender, randomTrainer, startBattle } from "tickloom/systems/battle";

const duel = await readScene("scenes/battle/duel.scene.json", nodeHost);
/** The duel's content, with no battle yet. */
export const emptyArena = await duel.with({ entities: [] });
export const content = new Engine(emptyArena).world;

export type Pair = readonly [Trainer, Trainer];

const named = (name: string) => content.table(Trainers).get(name);
const random = new Random(8);
const drawn = (size: number) => randomTrainer(content, random, { size });

/** The teams that are mirrored, for agreement and for speed. */
export const PAIRS: Readonly<Record<string, Pair>> = {
  "sun and rain": [named("sun"), named("rain")],
  "sand and snow": [named("sand"), named("snow")],
  "rain and sand": [named("rain"), named("sand")],
  "snow and sun": [named("snow"), named("sun")],
  "random sixes": [drawn(6), drawn(6)],
  "random threes": [drawn(3), drawn(3)],
};

export function atRandom([first, second]: Pair): [Contender, Contender] {
  return [
    { trainer: first, control: "random" },
    { trainer: second, control: "random" },
  ];
}

export interface Series {
  readonly battles: number;
  /** How many share the world at a time. */
  readonly atOnce?: number;
  contenders(world: World, index: number): readonly [Contender, Contender];
  /** Sees each battle once it has finished. */
  record(world: World, battle: number): void;
}

/** Plays battles from start to finish in an engine on `emptyArena`. */
export function playSeries(engine: Engine, { battles, atOnce = 100, ...series }: Series): void {
  for (let from = 0; from < battles; from += atOnce) {
    engine.edit((world) => {
      for (let index = from; index < Math.min(battles, from + atOnce); index++) {
        startBattle(world, series.contenders(world, index));
      }
    });
    engine.step(Infinity);
    engine.edit((world) => {
      for (const battle of world.query(Battle)) {
        series.record(world, battle);
        world.despawn(battle);
      }
    });
  }
}
