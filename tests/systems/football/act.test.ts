import { describe, expect, test } from "vitest";
import { ballAt, distance, east, firstTick, ONLY_PASSES, play, shareOf, west } from "./support.ts";

const PASS = {
  carrier: west(-8, 0),
  mate: west(150, 0),
  tactics: ONLY_PASSES,
  rules: { passChance: 1 },
};

describe("tackles", () => {
  const TACKLE = {
    carrier: west(100, 100),
    defender: east(104, 100),
    rules: { tackleChance: 1, stoppedAfterTackle: 25 },
  };

  test("a tackled carrier loses the ball and stops", async () => {
    const match = await firstTick(TACKLE);
    expect(match.ballHolder).toBe("defender");
    expect(match.actionOf("carrier")).toBe("stopped");
    expect(match.state.possession).toBe("east");
    expect(match.events).toEqual(["Tackle defender"]);
    expect(match.statistics.tackles).toEqual([0, 1]);
  });

  test("he stays down for `stoppedAfterTackle`", async () => {
    const match = await firstTick(TACKLE);
    expect(match.step(25).positionOf("carrier")).toEqual({ x: 100, y: 100 });
    expect(match.step().intentOf("carrier")).not.toBe("wait");
  });

  test("a tackle comes before the kick that he was about to make", async () => {
    const match = await firstTick({ ...TACKLE, carrier: west(300, 0), defender: east(304, 2) });
    expect(match.intentOf("carrier")).toBe("shoot");
    expect([match.ballHolder, match.events]).toEqual(["defender", ["Tackle defender"]]);
  });

  test("two who tackle at once win one ball", async () => {
    const match = await firstTick({ ...TACKLE, other: east(110, 102) });
    expect([match.actionOf("defender"), match.actionOf("other")]).toEqual(["take", "take"]);
    expect(match.events).toEqual([`Tackle ${match.ballHolder}`]);
  });
});

describe("possession", () => {
  test("a team stays in possession while its pass travels, and the pass is completed", async () => {
    const match = await firstTick(PASS);
    expect(match.ballHolder).toBeUndefined();
    match.until(({ state }) => {
      expect(state.possession).toBe("west");
      return state.carrier;
    });
    expect(match.engine.tick).toBeGreaterThan(10);
    expect(match.events).toEqual(["Pass carrier", "PassCompleted mate"]);
    expect(match.statistics).toMatchObject({
      passes: [1, 0],
      completedPasses: [1, 0],
      possessionTicks: [match.engine.tick, 0],
    });
  });

  test("it changes in the tick in which an opponent takes the ball", async () => {
    const match = await play({
      defender: east(40, 0),
      state: { possession: "west", flight: "pass" },
    });
    match.until(({ state }) => state.possession === "east");
    expect([match.ballHolder, match.actionOf("defender"), match.events]).toEqual([
      "defender",
      "take",
      [],
    ]);
  });

  test("a player who fetches his own pass has not completed it", async () => {
    const match = await firstTick({
      passer: west(5, 0),
      state: { flight: "pass", kicker: "passer" },
    });
    expect([match.ballHolder, match.events]).toEqual(["passer", []]);
  });

  test.each(["a", "b", "c"])(
    "of three takers, %s wins one time in three, whatever his id and side",
    async (name) => {
      const takers = { a: west(-3, 0), b: east(6, 0), c: west(0, 9) };
      const share = await shareOf(takers, (match) => match.ballHolder === name);
      expect(Math.abs(share - 1 / 3)).toBeLessThan(0.08);
    },
  );
});

describe("movements and positions", () => {
  test("a move sets the player's movement, which is added to his position", async () => {
    const match = await firstTick({ chaser: west(-60, -80), rules: { runSpeed: 2, agility: 1 } });
    expect(match.movementOf("chaser")).toEqual({
      x: expect.closeTo(0.6),
      y: expect.closeTo(0.8),
      speed: 2,
    });
    expect(match.positionOf("chaser")).toEqual({
      x: expect.closeTo(-58.8),
      y: expect.closeTo(-78.4),
    });
  });

  test("a carried ball goes just ahead of him", async () => {
    const match = (await play({ carrier: west(-200, 150) })).step(30);
    const [me, heading] = [match.positionOf("carrier"), match.movementOf("carrier")];
    expect(me.x).toBeGreaterThan(-180);
    const ahead = { x: me.x + 8 * heading.x, y: me.y + 8 * heading.y };
    expect(distance(match.positionOf("ball"), ahead)).toBeCloseTo(0);
  });

  test.each([
    ["a touchline", west(0, 180), "KeyW", { x: 0, y: 200 }],
    ["the goal line", west(330, 0), "KeyD", { x: 350, y: 0 }],
  ])("neither he nor a carried ball crosses %s", async (_, carrier, key, edge) => {
    const match = (await play({ carrier, human: {} })).hold(key).step(60);
    for (const name of ["carrier", "ball"])
      expect(distance(match.positionOf(name), edge)).toBeCloseTo(0);
    expect(match.events).toEqual([]);
  });

  test("a hit gives the ball its movement, releases it and stops the kicker", async () => {
    const rules = { shotChance: 1, shotSpeed: 4, friction: 0, stoppedAfterKick: 20 };
    const match = await firstTick({
      carrier: west(240, 0, { Movement: { x: 1, speed: 1 } }),
      rules,
    });
    expect(match.movementOf("ball")).toEqual({ x: 1, y: 0, speed: 4 });
    expect(match.positionOf("ball")).toEqual({ x: 252, y: 0 });
    expect([match.ballHolder, match.events, match.statistics.shots]).toEqual([
      undefined,
      ["Shot carrier"],
      [1, 0],
    ]);
    expect(match.step(20).positionOf("carrier")).toEqual({ x: 240, y: 0 });
    expect(match.actionOf("carrier")).toBe("stopped");
    expect(match.step().actionOf("carrier")).toBe("move");
  });

  test("a pass is weighted for its length, up to `passSpeed`", async () => {
    const speedFor = async (x: number) => {
      const rules = { passArrivalSpeed: 3, passSpeed: 5, friction: 0.01 };
      return (
        (await firstTick({ ...PASS, mate: west(x, 0), rules })).movementOf("ball").speed / 0.99
      );
    };
    expect([await speedFor(100), await speedFor(230)]).toEqual([
      expect.closeTo(4),
      expect.closeTo(5),
    ]);
  });

  test("a taker stands still", async () => {
    const match = await firstTick({ taker: west(-5, 0, { Movement: { speed: 1 } }) });
    expect([match.actionOf("taker"), match.positionOf("taker")]).toEqual(["take", { x: -5, y: 0 }]);
  });

  test("friction slows a loose ball", async () => {
    const match = (await play({ ball: ballAt(0, 0, { speed: 4 }), rules: { friction: 0.5 } })).step(
      3,
    );
    expect([match.positionOf("ball").x, match.movementOf("ball").speed]).toEqual([7, 0.5]);
  });
});
