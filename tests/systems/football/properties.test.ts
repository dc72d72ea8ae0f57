import fc from "fast-check";
import { Engine, readScene, verifyRun, type World } from "tickloom";
import {
  Action,
  BallOut,
  Decision,
  GoalEast,
  GoalWest,
  Match,
  Movement,
  Pitch,
  PitchPosition,
  Player,
  Statistics,
} from "tickloom/components/football";
import { nodeHost } from "tickloom/io/node";
import { expect, test } from "vitest";
import { randomPlayer } from "../../scenes/trial.ts";
import { INPUT } from "./support.ts";

const TICKS = 500;
const between = (min: number, max: number) => fc.double({ min, max, noNaN: true });
const some = (fields: Record<string, fc.Arbitrary<unknown>>) =>
  fc.record(fields, { requiredKeys: [] });
const stat = fc.integer({ min: 0, max: 100 });
const team = fc.record({
  formation: fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 1, maxLength: 4 }),
  pace: stat,
  passing: stat,
  shooting: stat,
  tackling: stat,
});
const anyMatch = fc.record(
  {
    Pitch: some({ length: between(1, 900), width: between(72, 500) }),
    MatchRules: some({
      runSpeed: between(0.02, 40),
      passSpeed: between(0.02, 40),
      shotSpeed: between(0.02, 2000),
      friction: between(0, 1),
      bounce: between(0, 1),
      agility: between(0.02, 1),
      carryDistance: between(0, 60),
      tackleReach: between(0.02, 200),
      takeReach: between(0.02, 200),
      stray: between(0, 10),
      passChance: between(0, 1),
      tackleChance: between(0, 1),
      stoppedAfterKick: fc.nat(30),
      stoppedAfterTackle: fc.nat(30),
      stoppedAfterGoal: fc.nat(10),
    }),
    Tactics: some({
      settleTicks: fc.nat(20),
      markDistance: between(0, 100),
      attackLength: between(0, 1),
    }),
    Human: fc.record({ side: fc.constantFrom("west", "east") }),
  },
  { requiredKeys: ["Pitch", "MatchRules", "Tactics"] },
);
const anyScene = fc
  .tuple(team, team, fc.array(anyMatch, { minLength: 1, maxLength: 3 }), fc.nat())
  .map(([A, B, matches, seed]) => ({
    plugins: ["football"],
    seed,
    capacity: 200,
    input: INPUT,
    tables: { Teams: { A, B } },
    entities: matches.map((parts) => ({
      components: { Match: {}, Fixture: { west: "A", east: "B" }, ...parts },
    })),
  }));

function faultsOf(world: World, match: number, lastPossession: string | undefined) {
  const { ball, carrier, possession } = world.read(match, Match);
  const { length, width } = world.read(match, Pitch);
  const { x, y } = world.columns(PitchPosition);
  const players = [...world.query(Player)].filter(
    (id) => world.columns(Player).match.get(id) === match,
  );
  const bodies = [ball, ...players];
  const [movement, decision, action] = [
    world.columns(Movement),
    world.columns(Decision),
    world.columns(Action),
  ];
  const isFiniteIn =
    (...columns: Float32Array[]) =>
    (id: number) =>
      columns.every((column) => Number.isFinite(column[id]));
  const [west, east] = world.read(match, Statistics).possessionTicks;
  const rules = {
    "the carrier plays in this match": !carrier || players.includes(carrier),
    "the carrier's team has possession": !carrier || world.get(carrier, Player).side === possession,
    "a loose ball changes nobody's possession":
      carrier || !lastPossession || possession === lastPossession,
    "exactly one team has had the ball in each tick": west + east === world.tick,
    "at most one player kicks the ball":
      players.filter(
        (id) =>
          world.get(id, Action).act === "stopped" &&
          ["shoot", "pass", "distribute"].includes(world.get(id, Decision).intent),
      ).length <= 1,
    "everyone is on the field": bodies.every(
      (id) => Math.abs(x[id]) <= length / 2 && Math.abs(y[id]) <= width / 2,
    ),
    "every value is finite":
      bodies.every(isFiniteIn(movement.x, movement.y, movement.speed)) &&
      players.every(isFiniteIn(decision.x, decision.y, action.x, action.y, action.speed)),
    "every direction has a length of 1": bodies.every(
      (id) => Math.abs(Math.hypot(movement.x[id], movement.y[id]) - 1) < 1e-3,
    ),
  };
  return Object.entries(rules).flatMap(([rule, holds]) => (holds ? [] : [rule]));
}

test("with any teams, pitch, rules and keys, the laws hold in every tick", async () => {
  let allRulings = 0;
  const property = fc.asyncProperty(anyScene, async (data) => {
    const engine = new Engine(await readScene(data, nodeHost), { io: randomPlayer(data.seed) });
    const { world } = engine;
    const possessions = new Map<number, string>();
    const ruled: number[] = [];
    engine.watch(BallOut, ({ match }) => ruled.push(match));
    for (const goal of [GoalWest, GoalEast]) engine.watch(goal, ({ match }) => ruled.push(match));
    while (engine.tick < TICKS) {
      engine.step();
      for (const match of world.query(Match)) {
        const faults = faultsOf(world, match, possessions.get(match));
        if (ruled.indexOf(match) !== ruled.lastIndexOf(match)) faults.push("one ruling a tick");
        if (faults.length > 0) expect.fail(`Broken in tick ${engine.tick}: ${faults.join("; ")}`);
        possessions.set(match, world.get(match, Match).possession);
      }
      allRulings += ruled.splice(0).length;
    }
  });
  await fc.assert(property, { seed: 6, numRuns: 40 });
  expect(allRulings).toBeGreaterThan(100);
});

test("any match rewinds and replays bit for bit", async () => {
  const property = fc.asyncProperty(anyScene, async (data) => {
    const scene = await readScene(data, nodeHost);
    const { divergence } = await verifyRun(scene, { ticks: 80, io: randomPlayer(data.seed) });
    expect(divergence?.message).toBeUndefined();
  });
  await fc.assert(property, { seed: 6, numRuns: 3 });
});
