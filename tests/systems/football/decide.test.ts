import { describe, expect, test } from "vitest";
import {
  ballAt,
  distance,
  east,
  firstTick,
  GOALKEEPER,
  ONLY_PASSES,
  ONLY_SHOOTS,
  play,
  stoppedFor,
  west,
} from "./support.ts";

describe("the carrier", () => {
  test("drives at goal when the way is clear", async () => {
    const match = await firstTick({ carrier: west(-100, 100) });
    const { intent, x, y } = match.decisionOf("carrier");
    expect(intent).toBe("drive");
    expect((y - 100) / (x + 100)).toBeCloseTo(-100 / 450);
  });

  test("runs round an opponent who is in his way", async () => {
    const match = await firstTick({ carrier: west(-100, 0), defender: east(-65, 4) });
    expect(match.intentOf("carrier")).toBe("run");
    expect(match.decisionOf("carrier").y).toBeLessThan(-20);
  });

  test("shoots from near the goal, and not from afar", async () => {
    expect((await firstTick({ carrier: west(260, 0) })).intentOf("carrier")).toBe("shoot");
    expect((await firstTick({ carrier: east(-260, 0) })).intentOf("carrier")).toBe("shoot");
    expect((await firstTick({ carrier: west(100, 0) })).intentOf("carrier")).toBe("drive");
  });

  test.each([
    ["the left post", [-10], 29],
    ["the right post", [10], -29],
    ["the centre", [-30, 30], 0],
  ])("aims at %s when that is what is open", async (_, blocked, y) => {
    const blockers = Object.fromEntries(blocked.map((at) => [`at ${at}`, east(340, at)]));
    const match = await firstTick({ carrier: west(270, 0), ...blockers, tactics: ONLY_SHOOTS });
    expect(match.decisionOf("carrier")).toMatchObject({ intent: "shoot", x: 350, y });
  });

  test("passes forward rather than back", async () => {
    const players = { carrier: west(0, 0), back: west(-100, 0), forward: west(100, 0) };
    const match = await firstTick(players);
    expect(match.decisionOf("carrier")).toMatchObject({ intent: "pass", target: "forward" });
  });

  test.each([
    [40, "right"],
    [-40, "left"],
  ])("an opponent in the lane at y = %d turns his pass to the %s", async (y, target) => {
    const players = { carrier: west(0, 0), left: west(100, 80), right: west(100, -80) };
    const match = await firstTick({ ...players, defender: east(54, y), tactics: ONLY_PASSES });
    expect(match.decisionOf("carrier")).toMatchObject({ intent: "pass", target });
  });

  test("an opponent in the lane puts him off a shot that he would take", async () => {
    const open = await firstTick({ carrier: west(230, 0) });
    const blocked = await firstTick({ carrier: west(230, 0), defender: east(255, 0) });
    expect([open.intentOf("carrier"), blocked.intentOf("carrier")]).toEqual(["shoot", "run"]);
  });

  test("passes to where a running teammate will be", async () => {
    const mate = west(100, 0, { Movement: { x: 0, y: 1, speed: 1 } });
    const match = await firstTick({ carrier: west(0, 0), mate, tactics: { passLeadTicks: 10 } });
    expect(match.decisionOf("carrier")).toEqual({ intent: "pass", target: "mate", x: 100, y: 10 });
  });

  test("controls the ball before he kicks it", async () => {
    const setup = { state: { ticksSinceTouch: 0 }, tactics: { settleTicks: 5 } };
    const match = await play({ carrier: west(260, 0), ...setup });
    expect(match.step(5).events).toEqual([]);
    expect(match.step().events).toEqual(["Shot carrier"]);
  });
});

describe("a teammate", () => {
  test("runs to meet a pass that is meant for him", async () => {
    const match = await firstTick({
      ball: ballAt(0, 0, { speed: 4 }),
      mate: west(100, 20),
      state: { flight: "pass", receiver: "mate" },
    });
    expect(match.decisionOf("mate")).toMatchObject({ intent: "receive", y: 0 });
    expect(match.decisionOf("mate").x).toBeGreaterThan(50);
  });

  test.each([
    [55, "chase"],
    [65, "support"],
  ])("who is second to a loose ball, from %d away, decides to %s", async (away, intent) => {
    const match = await firstTick({
      first: west(30, 0),
      second: west(-away, 0),
      third: west(0, 70),
    });
    expect(["first", "second", "third"].map((name) => match.intentOf(name))).toEqual([
      "chase",
      intent,
      "support",
    ]);
  });

  test("lets his own side's shot go by", async () => {
    const match = await firstTick({
      ball: ballAt(200, 0, { speed: 7 }),
      mate: west(205, 0),
      state: { flight: "shot" },
    });
    expect([match.intentOf("mate"), match.ballHolder]).toEqual(["support", undefined]);
  });

  const placeOf = async (Player: object, others = {}) => {
    const setup = {
      carrier: west(0, 0),
      mate: west(-20, -20, { Player }),
      tactics: { dartLength: 0 },
    };
    return (await firstTick({ ...setup, ...others })).decisionOf("mate");
  };

  test("heads for his place in the formation, which follows the ball", async () => {
    const leftBack = await placeOf({ depth: 0, across: 0.8 });
    const rightWing = await placeOf({ depth: 1, across: -0.8 });
    expect([leftBack.intent, rightWing.intent]).toEqual(["support", "support"]);
    expect(rightWing.x - leftBack.x).toBeCloseTo(0.5 * 700);
    expect(leftBack.y - rightWing.y).toBeCloseTo(0.8 * 0.95 * 400);
    const moved = await placeOf({ depth: 0, across: 0.8 }, { carrier: west(100, -100) });
    expect(moved.x - leftBack.x).toBeCloseTo(65);
    expect(moved.y - leftBack.y).toBeCloseTo(-25);
  });

  test("moves into space when an opponent stands near his place", async () => {
    const place = await placeOf({ depth: 1 });
    const crowded = await placeOf({ depth: 1 }, { marker: east(place.x, place.y + 10) });
    expect(crowded.y).toBeCloseTo(place.y - 20);
  });
});

describe("an opponent", () => {
  test.each([
    [8, "tackle"],
    [8.1, "press"],
  ])("who is %d from a carried ball decides to %s", async (away, intent) => {
    const match = await firstTick({ carrier: west(0, 0), defender: east(8 + away, 0) });
    expect(match.decisionOf("defender")).toMatchObject({ intent, target: "carrier" });
  });

  test("the nearest presses, and each of the others marks a different attacker, goal-side", async () => {
    const attackers = { a: west(60, 10), b: west(90, 60), c: west(120, -70) };
    const markers = { one: east(100, 0), two: east(100, 5), three: east(100, 10) };
    const match = await play({
      carrier: west(0, 0),
      ...attackers,
      ...markers,
      nearest: east(40, 0),
    });
    match.step();
    expect(match.intentOf("nearest")).toBe("press");
    const decisions = Object.keys(markers).map((name) => match.decisionOf(name));
    expect(decisions.map(({ intent, target }) => `${intent} ${target}`).sort()).toEqual([
      "mark a",
      "mark b",
      "mark c",
    ]);
    for (const { x, target } of decisions) {
      expect(x).toBeGreaterThan(attackers[target as "a"].PitchPosition.x + 15);
    }
  });

  test("with nobody left to mark keeps his place", async () => {
    const match = await firstTick({
      carrier: west(-8, 0),
      nearest: east(40, 0),
      spare: east(200, 90),
    });
    expect(match.decisionOf("spare")).toMatchObject({
      intent: "mark",
      target: undefined,
      x: expect.closeTo(56),
    });
  });

  test("heads for a pass's path to intercept it, once he has reacted", async () => {
    const setup = { ball: ballAt(0, 0, { speed: 5 }), defender: east(120, 30) };
    const early = await firstTick({ ...setup, state: { ticksSinceTouch: 4 } });
    const later = await firstTick({ ...setup, state: { ticksSinceTouch: 5 } });
    expect(early.decisionOf("defender")).toMatchObject({ intent: "intercept", x: 120, y: 30 });
    expect(later.decisionOf("defender").intent).toBe("intercept");
    expect(later.decisionOf("defender").y).toBeCloseTo(0);
  });

  test("chases a loose ball, but never as one of a crowd", async () => {
    const match = await firstTick({ a: east(20, 0), b: east(0, 30), c: east(-40, 0) });
    expect(["a", "b", "c"].map((name) => match.intentOf(name))).toEqual(["chase", "chase", "mark"]);
  });
});

describe("the goalkeeper", () => {
  const keeper = east(336, 0, GOALKEEPER);

  test("guards the line from the ball to his goal", async () => {
    const match = await firstTick({ carrier: west(142, 150), keeper });
    const { intent, x, y } = match.decisionOf("keeper");
    expect([intent, x, y]).toEqual([
      "guard",
      expect.closeTo(350 - 0.8 * 14),
      expect.closeTo(0.6 * 14),
    ]);
  });

  test("dives for a shot on target, and leaves one that is going wide", async () => {
    const onTarget = await firstTick({ ball: ballAt(250, 25, { speed: 7 }), keeper });
    expect(onTarget.decisionOf("keeper")).toMatchObject({ intent: "save", x: 336, y: 25 });
    const wide = await firstTick({ ball: ballAt(250, 150, { speed: 7 }), keeper });
    expect(wide.intentOf("keeper")).toBe("guard");
  });

  test("gathers a loose ball in his box, and not outside it", async () => {
    expect((await firstTick({ ball: ballAt(270, 0), keeper })).intentOf("keeper")).toBe("chase");
    expect((await firstTick({ ball: ballAt(230, 0), keeper })).intentOf("keeper")).toBe("guard");
  });

  test("holds the ball, where nobody can tackle him, and then distributes it", async () => {
    const match = await play({
      carrier: west(-320, 0, GOALKEEPER),
      back: west(-200, 100, { Player: { depth: 0, across: 0.5 } }),
      forward: east(-308, 0),
      state: { ticksSinceTouch: 0 },
      rules: { tackleChance: 1 },
    });
    expect(match.step(50).ballHolder).toBe("carrier");
    expect(match.step().decisionOf("carrier")).toMatchObject({
      intent: "distribute",
      target: "back",
    });
    expect(match.events).toEqual(["Pass carrier"]);
  });

  test("clears up the pitch when he has nobody to pass to", async () => {
    const match = await firstTick({
      carrier: west(-320, 0, GOALKEEPER),
      state: { ticksSinceTouch: 50 },
    });
    expect(match.decisionOf("carrier")).toMatchObject({
      intent: "distribute",
      x: 350,
      target: undefined,
    });
  });
});

test("a stopped player only counts down, even with the ball at his feet", async () => {
  const match = await play({ down: west(2, 0, stoppedFor(3)) });
  match.step(3);
  expect([match.intentOf("down"), match.actionOf("down"), match.ballHolder]).toEqual([
    "wait",
    "stopped",
    undefined,
  ]);
  expect(distance(match.positionOf("down"), { x: 2, y: 0 })).toBe(0);
  expect(match.step().ballHolder).toBe("down");
});

const ATTACK: [string, "us" | "them", number, number][] = [
  ["carrier", "us", 20, 10],
  ["wing", "us", 130, 120],
  ["striker", "us", 170, -30],
  ["presser", "them", 55, 18],
  ["back", "them", 190, -20],
];

test("everyone chooses from the same state, so the order of ids changes nothing", async () => {
  const players = ATTACK.map(([name, side, x, y]) => [name, (side === "us" ? west : east)(x, y)]);
  const forward = await firstTick(Object.fromEntries(players));
  const backward = await firstTick(Object.fromEntries(players.toReversed()));
  for (const [name] of ATTACK) expect(backward.decisionOf(name)).toEqual(forward.decisionOf(name));
});

test("East decides exactly as West does, turned half round", async () => {
  const attack = (us: typeof west, them: typeof west, sign: number) =>
    firstTick(
      Object.fromEntries(
        ATTACK.map(([name, side, x, y]) => [name, (side === "us" ? us : them)(sign * x, sign * y)]),
      ),
    );
  const [ofWest, ofEast] = [await attack(west, east, 1), await attack(east, west, -1)];
  for (const [name] of ATTACK) {
    const { x, y, ...rest } = ofWest.decisionOf(name);
    expect(ofEast.decisionOf(name)).toEqual({ ...rest, x: -x, y: -y });
  }
});
