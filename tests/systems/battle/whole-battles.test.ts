import { Engine, hashWorld, readScene, Timeline, verifyRun } from "tickloom";
import * as B from "tickloom/components/battle";
import { nodeHost } from "tickloom/io/node";
import { type Moment, randomTrainer, sceneWithDuel, seekStage } from "tickloom/systems/battle";
import { expect, test } from "vitest";
import { atRandom, content, emptyArena, PAIRS, playSeries } from "../../../bench/battle-arena.ts";

const duel = await readScene("scenes/battle/duel.scene.json", nodeHost);

test("the content has 18 types, and at least 18 species, 48 moves and 14 abilities in use", () => {
  const rows = content.table(B.Species);
  const species = rows.names.map((name) => rows.get(name));
  expect(new Set(species.flatMap(({ types }) => types)).size).toBe(18);
  expect(species.length).toBeGreaterThanOrEqual(18);
  expect(new Set(species.flatMap(({ moves }) => moves)).size).toBeGreaterThanOrEqual(48);
  expect(new Set(species.map(({ ability }) => ability)).size).toBeGreaterThanOrEqual(14);
});

test("10,000 random battles all end by themselves, with HP and PP always in range", () => {
  const moves = content.table(B.Moves);
  const fullPp = [0, ...moves.names.map((name) => moves.get(name).pp)];
  const heard = new Set<string>();
  const faults: string[] = [];
  // The columns are unsigned, so a value that went below 0 shows as one that is too large.
  const isInRange = (id: number) => {
    if (hp[id] > maxHp[id]) return false;
    for (let at = id * B.MOST_MOVES; at < (id + 1) * B.MOST_MOVES; at++) {
      if (pp[at] > fullPp[known[at]]) return false;
    }
    return true;
  };
  const engine = new Engine(emptyArena, {
    io: {
      onTickEnd({ tick }, events) {
        for (const { type, values } of events) {
          heard.add(type.name);
          const { creature = 0, hp: shown = 0 } = values as { creature?: number; hp?: number };
          if (!creature || (isInRange(creature) && shown >= 0 && shown <= maxHp[creature]))
            continue;
          faults.push(`${type.name} at tick ${tick}`);
        }
      },
    },
  });
  const { hp, maxHp, pp, moves: known } = engine.world.columns(B.Creature);
  let ended = 0;
  playSeries(engine, {
    battles: 10_000,
    contenders(world) {
      const team = () => randomTrainer(world, world.random, { size: world.random.integer(1, 6) });
      return atRandom([team(), team()]);
    },
    record(world, battle) {
      const { result, turn, turnLimit, sides } = world.get(battle, B.Battle);
      const teams = sides.map((side) => world.get(side, B.Side).team.filter(Boolean));
      const [first, second] = teams.map((team) => team.some((id) => hp[id] > 0));
      const earned = first ? "first" : second ? "second" : "draw";
      const isSound = teams.flat().every(isInRange) && !(first && second);
      if (isSound && result === earned && turn < turnLimit) ended++;
    },
  });
  expect(faults.slice(0, 5)).toEqual([]);
  expect(ended).toBe(10_000);
  expect(B.BATTLE_EVENTS.filter(({ name }) => !heard.has(name))).toEqual([]);
});

test("the duel stops at its end with the result, and keeps the state rule", async () => {
  const engine = new Engine(duel);
  const outcome = await engine.run();
  const { result } = engine.world.read(engine.find("battle"), B.Battle);
  expect(outcome).toEqual({ first: 0, second: 0, draw: 0, [result]: 1 });
  expect((await verifyRun(duel, { ticks: 5000 })).divergence).toBeUndefined();
});

test("a duel without trainers draws teams of six from the seed", async () => {
  const scene = await emptyArena.with({ entities: [{ components: { Duel: {} } }] });
  const teams = (seed: number) => {
    const { world } = new Engine(scene, { seed });
    return [...world.query(B.Creature)].map((id) => world.get(id, B.Creature).species);
  };
  expect(teams(1)).toHaveLength(12);
  expect(teams(1)).toEqual(teams(1));
  expect(teams(1)).not.toEqual(teams(2));
});

test("every turn and stage of a battle can be sought, to the same state", async () => {
  const engine = new Engine(await sceneWithDuel(duel, atRandom(PAIRS["random threes"]), 3));
  const timeline = new Timeline(engine);
  const moments = new Map<string, [Moment, string]>();
  while (engine.step()) {
    const { turn, stage, replacing } = engine.world.read(engine.find("battle"), B.Battle);
    const moment = { turn, stage, replacing };
    const key = JSON.stringify(moment);
    if (!moments.has(key)) moments.set(key, [moment, hashWorld(engine.world)]);
  }
  expect([...moments.values()].some(([{ replacing }]) => replacing)).toBe(true);
  for (const [key, [moment, hash]] of [...moments].reverse()) {
    seekStage(timeline, moment);
    expect(hashWorld(engine.world), key).toBe(hash);
  }
  seekStage(timeline, { turn: 999, stage: "Started" });
  expect(engine.tick).toBe(timeline.end);
});
