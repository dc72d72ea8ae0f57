import { expect, test } from "vitest";
import { ballAt, east, firstTick, GOALKEEPER, play, west } from "./support.ts";

const TEAMS = {
  westBack: west(100, 150, { Player: { depth: 0 } }),
  westForward: west(200, 150, { Player: { depth: 1 } }),
  eastKeeper: east(-50, 150, GOALKEEPER),
  eastForward: east(-200, 150, { Player: { depth: 1 } }),
};

test.each([
  ["GoalWest", 1, [1, 0], "east"],
  ["GoalEast", -1, [0, 1], "west"],
])("%s raises the score, and the other side kicks off", async (event, x, goals, conceded) => {
  const ball = ballAt(348 * x, 30, { x, speed: 5 });
  const match = await firstTick({ ball, ...TEAMS, state: { kicker: "westBack" } });
  expect(match.events).toEqual([`${event} westBack`]);
  expect(match.state).toMatchObject({ goals, possession: conceded });
  expect(match.ballHolder).toBe(`${conceded}Forward`);
  expect(match.positionOf("ball")).toEqual({ x: 0, y: 0 });
  expect(Object.keys(TEAMS).map((name) => Math.sign(match.positionOf(name).x))).toEqual([
    -1, -1, 1, 1,
  ]);
});

test("everyone waits after a goal, and then plays on", async () => {
  const match = await firstTick({
    ball: ballAt(348, 0, { speed: 5 }),
    ...TEAMS,
    rules: { stoppedAfterGoal: 10 },
  });
  const places = () => [...Object.keys(TEAMS), "ball"].map((name) => match.positionOf(name).x);
  const lineUp = places();
  match.step(10);
  expect(places()).toEqual(lineUp);
  match.step();
  expect(places()).not.toEqual(lineUp);
});

test("a ball on the line is still in play", async () => {
  expect((await firstTick({ ball: ballAt(345, 0, { speed: 5 }) })).events).toEqual([]);
});

test.each([
  ["inside the post, and ends wide of it", 30, 0.8, "GoalWest"],
  ["outside the post, and ends behind the goal", 40, -0.8, "BallOut"],
])("a fast ball that crosses %s is judged where it crossed", async (_, y, sideways, event) => {
  const match = await firstTick({ ball: ballAt(349, y, { x: 0.6, y: sideways, speed: 30 }) });
  expect(match.events).toEqual([event]);
});

test.each([
  ["a touchline", [0, 198], [0.6, 0.8], [3, 198], [0.6, -0.8]],
  ["a goal line, wide of the goal", [-349, 100], [-0.6, 0.8], [-348, 104], [0.6, 0.8]],
  ["both lines in a corner", [349, -199], [0.6, -0.8], [348, -197], [-0.6, 0.8]],
])("a ball that crosses %s bounces back, with one event", async (_, from, [x, y], to, heading) => {
  const ball = ballAt(from[0], from[1], { x, y, speed: 5 });
  const match = await firstTick({
    ball,
    state: { possession: "east" },
    rules: { friction: 0, bounce: 0.5 },
  });
  const near = (values: number[]) => values.map((value) => expect.closeTo(value));
  expect(match.events).toEqual(["BallOut"]);
  expect(Object.values(match.positionOf("ball"))).toEqual(near(to));
  expect(Object.values(match.movementOf("ball"))).toEqual(near([...heading, 2.5]));
  expect(match.state.possession).toBe("east");
});

test("full time comes once, counts a goal in the last tick, and stops the run with the result", async () => {
  const match = await play({
    ball: ballAt(301, 0, { speed: 5 }),
    rules: { seconds: 0.2, friction: 0 },
  });
  expect(match.engine.step(100)).toBe(10);
  expect(match.events).toEqual(["GoalWest", "FullTime"]);
  expect(match.engine.outcome).toEqual({
    westGoals: 1,
    eastGoals: 0,
    westWins: 1,
    eastWins: 0,
    draws: 0,
  });
});

test("a match that does not stop the run stands still from full time", async () => {
  const match = await play({ carrier: west(0, 0), rules: { seconds: 0.2, stopsTheRun: false } });
  const atFullTime = match.step(10).positionOf("carrier");
  expect(match.step(10).positionOf("carrier")).toEqual(atFullTime);
  expect([match.engine.tick, match.state.ticksPlayed, match.events]).toEqual([
    20,
    10,
    ["FullTime"],
  ]);
});
