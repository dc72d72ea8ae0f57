import { expect, test } from "vitest";
import {
  ballAt,
  east,
  firstTick,
  GOALKEEPER,
  ONLY_PASSES,
  ONLY_SHOOTS,
  play,
  type Setup,
  shareOf,
  type TestMatch,
  west,
} from "./support.ts";

/** Three standard deviations of a share of 300 rolls. */
const about = (share: number) =>
  expect.toSatisfy((found: number) => Math.abs(found - share) < 0.087, `about ${share}`);
const goesStraight = (match: TestMatch) => match.movementOf("ball").y === 0;
const defenderHasIt = (match: TestMatch) => match.ballHolder === "defender";

function pass(length: number, Stats = {}, rules = {}): Setup {
  return { carrier: west(-8, 0, { Stats }), mate: west(length, 0), tactics: ONLY_PASSES, rules };
}

function shot(length: number, Stats = {}, rules = {}): Setup {
  return { carrier: west(342 - length, 0, { Stats }), tactics: ONLY_SHOOTS, rules };
}

function tackle(away: number, tackler = {}, carrier = {}, rules = {}): Setup {
  return {
    carrier: west(-8, 0, { Stats: carrier }),
    defender: east(away, 0, { Stats: tackler }),
    rules,
  };
}

test("a player's action is Initial until his first tick", async () => {
  const match = await play({ carrier: west(0, 0) });
  expect(match.actionOf("carrier")).toBe("initial");
  expect(match.step().actionOf("carrier")).toBe("move");
});

test("a pass succeeds by its chance, more often with better passing and less often from afar", async () => {
  expect(await shareOf(pass(120), goesStraight)).toEqual(about(0.72));
  expect(await shareOf(pass(120, { passing: 0 }), goesStraight)).toEqual(about(0.46));
  expect(await shareOf(pass(45), goesStraight)).toEqual(about(0.87));
  expect(await shareOf(pass(235), goesStraight)).toEqual(about(0.57));
});

test("a shot succeeds by its chance, weighted by shooting and distance", async () => {
  expect(await shareOf(shot(120), goesStraight)).toEqual(about(0.55));
  expect(await shareOf(shot(120, { shooting: 0, passing: 100 }), goesStraight)).toEqual(
    about(0.29),
  );
  expect(await shareOf(shot(40), goesStraight)).toEqual(about(0.79));
});

test("a tackle succeeds by its chance, weighted by tackling, the carrier's pace and the stretch", async () => {
  expect(await shareOf(tackle(8), defenderHasIt)).toEqual(about(0.5));
  expect(await shareOf(tackle(8, { tackling: 0 }), defenderHasIt)).toEqual(about(0.25));
  expect(await shareOf(tackle(8, {}, { pace: 0 }), defenderHasIt)).toEqual(about(0.75));
  expect(await shareOf(tackle(0), defenderHasIt)).toEqual(about(0.67));
});

test.each([
  ["pass", pass(120, {}, { passChance: 0, stray: 0.4 })],
  ["shot", shot(120, {}, { shotChance: 0, stray: 0.4 })],
])("a failed %s goes astray, to either side, by no more than `stray`", async (_, setup) => {
  const left = await shareOf(setup, (match) => {
    const { x, y } = match.movementOf("ball");
    expect(Math.abs(y / x)).toSatisfy((aside: number) => aside > 0.1 && aside <= 0.4001);
    return y > 0;
  });
  expect(left).toEqual(about(0.5));
});

test("a failed tackle stops the tackler, and the carrier goes on", async () => {
  const match = await firstTick(
    tackle(4, {}, {}, { tackleChance: 0, stoppedAfterFailedTackle: 9 }),
  );
  expect([match.ballHolder, match.actionOf("carrier"), match.events]).toEqual([
    "carrier",
    "move",
    [],
  ]);
  expect(match.step(9).actionOf("defender")).toBe("stopped");
  expect(match.step().intentOf("defender")).toBe("tackle");
});

test.each([
  [10, "take"],
  [10.1, "move"],
])("%d from a slow ball, a player's action is to %s", async (away, act) => {
  expect((await firstTick({ player: west(away, 0) })).actionOf("player")).toBe(act);
});

test.each([
  ["an interception", east(300, 5), "interceptChance", []],
  ["a save", east(300, 5, GOALKEEPER), "saveChance", ["Save defender"]],
])("%s takes a roll, and a miss stops him", async (_, defender, chance, events) => {
  const setup = { ball: ballAt(295, 0, { speed: 6 }), defender, state: { flight: "shot" } };
  const stops = await firstTick({ ...setup, rules: { [chance]: 1 } });
  expect([stops.ballHolder, stops.events]).toEqual(["defender", events]);
  const misses = await firstTick({ ...setup, rules: { [chance]: 0 } });
  expect([misses.ballHolder, misses.actionOf("defender")]).toEqual([undefined, "stopped"]);
});

test("pace sets a player's top speed, and the ball slows him", async () => {
  const rules = { runSpeed: 2, dribbleSpeed: 1.5, paceEffect: 0.2, agility: 1 };
  const speedOf = async (name: string, pace: number) =>
    (await firstTick({ [name]: west(-100, 0, { Stats: { pace } }), rules })).movementOf(name).speed;
  expect(await speedOf("chaser", 50)).toBeCloseTo(2);
  expect(await speedOf("chaser", 100)).toBeCloseTo(2.4);
  expect(await speedOf("chaser", 0)).toBeCloseTo(1.6);
  expect(await speedOf("carrier", 50)).toBeCloseTo(1.5);
});

test("a player gathers speed by his agility", async () => {
  const match = await play({ chaser: west(-100, 0), rules: { runSpeed: 2, agility: 0.5 } });
  expect([1, 2, 3].map(() => match.step().movementOf("chaser").speed)).toEqual([1, 1.5, 1.75]);
});
