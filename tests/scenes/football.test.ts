import { readFileSync } from "node:fs";
import { Engine, readScene, type World } from "tickloom";
import {
  Fixture,
  GoalEast,
  GoalWest,
  Human,
  Match,
  PitchPosition,
  Player,
} from "tickloom/components/football";
import { Circle, Rectangle, Text } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { nodeHost } from "tickloom/io/node";
import { expect, test } from "vitest";
import { playSeason } from "../../bench/football-season.ts";
import { Scoreboard } from "../../scenes/football/look/cheer.ts";
import { Marker } from "../../scenes/football/look/markers.ts";
import { COLOURS, kitOf } from "../../scenes/football/look/style.ts";
import { hostWith, play } from "../support/play.ts";

const read = (name: string) => readScene(`scenes/football/${name}.scene.json`, nodeHost);
const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;

// The short form of `npm run bench -- football-balance`.
test("whole matches between equal teams are football", async () => {
  const season = playSeason(await read("match"), 6);
  expect(season.looks).toBe(6 * 300);
  expect(season.goals / 6).toSatisfy((goals: number) => goals >= 2 && goals <= 6);
  expect(season.completedPasses / season.passes).toSatisfy(
    (share: number) => share >= 0.6 && share <= 0.9,
  );
  expect(season.untouchedSeconds).toBeLessThan(15);
  expect(season.nearBall / season.looks).toBeLessThanOrEqual(4);
});

/** Whether a side's lines are in order from the back, and it is spread over the pitch's width. */
function isInShape(world: World, side: string) {
  const team = [...world.query(Player)]
    .map((id) => ({ ...world.read(id, Player), ...world.read(id, PitchPosition) }))
    .filter((it) => it.side === side && !it.isGoalkeeper);
  const [back, middle, front] = [0, 1, 2].map((line) => {
    const xs = team.filter(({ depth }) => Math.round(2 * depth) === line).map(({ x }) => x);
    return mean(xs) * (side === "west" ? 1 : -1);
  });
  const ys = team.map(({ y }) => y);
  return middle - back > 40 && front - middle > 40 && Math.max(...ys) - Math.min(...ys) > 130;
}

test("eleven a side keep their lines and their width", async () => {
  const engine = new Engine(await read("match"));
  expect(engine.world.query(Player)).toHaveLength(22);
  const looks = Array.from(
    { length: 120 },
    () => engine.step(50) && ["west", "east"].map((side) => Number(isInShape(engine.world, side))),
  );
  expect(mean(looks.flat())).toBeGreaterThan(0.95);
});

test("the playable scene rings the player whom the person steers", async () => {
  const engine = new Engine(await read("play"));
  const { world } = engine;
  engine.step(20);
  const { player } = world.get(world.only(Human), Human);
  const [ring] = world.query(Marker);
  expect(world.get(player, Player).side).toBe("west");
  expect(world.read(ring, Position)).toEqual(world.read(player, Position));
  expect(world.get(ring, Circle).radius).toBeGreaterThan(world.get(player, Circle).radius);
});

test("the league is 1,000 matches, each drawn on a pitch of its own", async () => {
  const engine = new Engine(await read("league"));
  const { world } = engine;
  engine.step(2);
  const { x, y } = world.columns(Position);
  const matches = [...world.query(Match, Fixture)];
  expect([matches.length, world.query(Player).length]).toEqual([1000, 22_000]);
  const overlap = (a: number, b: number) =>
    Math.abs(x[a] - x[b]) < 700 && Math.abs(y[a] - y[b]) < 400;
  expect(matches.filter((a) => matches.some((b) => a < b && overlap(a, b)))).toEqual([]);
  const isOffPitch = (id: number) => {
    const { match } = world.get(id, Player);
    return Math.abs(x[id] - x[match]) > 350 || Math.abs(y[id] - y[match]) > 200;
  };
  expect([...world.query(Player)].filter(isOffPitch)).toEqual([]);
});

test("in the league a goal changes the score over its pitch, and its boards show who leads", async () => {
  const league = await read("league");
  const engine = new Engine(
    await league.with({ entities: [{ ...league.data.entities[0], count: 8 }] }),
  );
  const { world } = engine;
  const goals: [number, "west" | "east"][] = [];
  engine.watch(GoalWest, ({ match }) => goals.push([match, "west"]));
  engine.watch(GoalEast, ({ match }) => goals.push([match, "east"]));
  while (goals.length === 0 && engine.step());
  engine.step(60);
  const [[match, side]] = goals;
  expect(world.get(world.get(match, Scoreboard).label, Text).value).toContain(
    side === "west" ? "1 – 0" : "0 – 1",
  );
  expect(world.get(match, Rectangle).colour).toContain(kitOf(world, match, side).shirt);
  const level = [...world.query(Match)].filter((id) => !goals.some(([scored]) => scored === id));
  expect(world.get(level[0], Rectangle).colour).toContain(COLOURS.boards);
});

test("the manual's five-a-side scene plays to full time", async () => {
  const [, text] = readFileSync("docs/games/football.md", "utf8").split(/```(?:jsonc)?/);
  const engine = await play("five.scene.json", { host: hostWith({ "five.scene.json": text }) });
  expect([engine.world.query(Player).length, engine.step(5000)]).toEqual([10, 3000]);
});
