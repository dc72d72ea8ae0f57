import { readFileSync } from "node:fs";
import { replayRecording } from "tickloom";
import { Human } from "tickloom/components/football";
import { nodeHost } from "tickloom/io/node";
import { expect, test } from "vitest";
import { ballAt, east, play, type Setup, type TestMatch, west } from "./support.ts";

const take = (setup: Setup) =>
  play({ human: {}, rules: { passChance: 1, shotChance: 1, tackleChance: 1 }, ...setup });
const steered = (match: TestMatch) =>
  match.nameOf(match.world.get(match.world.only(Human), Human).player);

test("the carrier does only what the person asks", async () => {
  const match = (await take({ carrier: west(260, 0) })).step(50);
  expect([steered(match), match.positionOf("carrier"), match.events]).toEqual([
    "carrier",
    { x: 260, y: 0 },
    [],
  ]);
});

test.each([
  ["west", west],
  ["east", east],
])(
  "as %s, up and right on the keys is up and right on the pitch, at no extra speed",
  async (side, at) => {
    const match = (await take({ carrier: at(0, 0), human: { side } }))
      .hold("KeyW", "KeyD")
      .step(50);
    const diagonal = expect.closeTo(Math.SQRT1_2);
    expect(match.movementOf("carrier")).toEqual({
      x: diagonal,
      y: diagonal,
      speed: expect.closeTo(1.2),
    });
  },
);

test.each([
  ["KeyW", "left"],
  ["KeyS", "right"],
  ["KeyA", "back"],
])("a pass with %s held goes to %s, who is steered next", async (key, target) => {
  const mates = { left: west(20, 100), right: west(20, -100), back: west(-100, 0) };
  const match = (await take({ carrier: west(0, 0), ...mates })).hold(key).tap("KeyJ");
  expect(match.decisionOf("carrier")).toMatchObject({ intent: "pass", target });
  expect(steered(match.step())).toBe(target);
  expect(match.until(({ ballHolder }) => ballHolder).ballHolder).toBe(target);
});

test.each([
  [["KeyW"], 29],
  [["KeyS"], -29],
  [[], 0],
])("a shot with %j held is aimed at y = %d", async (keys, y) => {
  const match = (await take({ carrier: west(250, 0) })).hold(...keys).tap("KeyK");
  expect(match.decisionOf("carrier")).toMatchObject({ intent: "shoot", x: 350, y });
});

test.each([
  [25, ["PassCompleted mate", "Shot mate"]],
  [2, ["PassCompleted mate"]],
])(
  "a shot asked for before the ball arrives is remembered for %d ticks",
  async (kickMemory, events) => {
    const state = { flight: "pass", receiver: "mate" };
    const match = await take({
      ball: ballAt(0, 0, { speed: 4 }),
      mate: west(50, 0),
      state,
      human: { kickMemory },
    });
    expect(match.tap("KeyK").step(20).events).toEqual(events);
  },
);

const DEFENCE = {
  carrier: east(0, 0),
  near: west(-60, 0),
  far: west(-120, 40),
  tactics: { shotRating: 0 },
};

test("in defence he steers the nearest player, and the pass key switches to the next", async () => {
  const match = (await take(DEFENCE)).step();
  expect(steered(match)).toBe("near");
  expect(steered(match.tap("KeyJ").step(10))).toBe("far");
  expect(steered(match.tap("KeyJ"))).toBe("near");
});

test("control moves by itself to a player who is much better placed", async () => {
  const match = await take({ ...DEFENCE, human: { player: "far" } });
  expect(steered(match.step())).toBe("near");
  const slightly = await take({ ...DEFENCE, far: west(-70, 10), human: { player: "far" } });
  expect(steered(slightly.step())).toBe("far");
});

test("when the other side passes, control moves to the player nearest its receiver", async () => {
  const players = { receiver: east(-200, 0), near: west(20, 30), far: west(-230, 60) };
  const state = { possession: "east", flight: "pass", receiver: "receiver" };
  const match = await take({ ball: ballAt(-20, 0, { x: -1, speed: 6 }), ...players, state });
  expect(steered(match.step())).toBe("far");
});

test("holding the shoot key chases the carrier and tackles him", async () => {
  const match = (await take(DEFENCE)).hold("KeyK").step();
  expect(match.intentOf("near")).toBe("press");
  expect(match.until(({ events }) => events.length).events).toEqual(["Tackle near"]);
  expect(match.step(10).events).toEqual(["Tackle near"]);
});

test.each(["west", "east"])(
  "steered roughly at a ball that %s lost, he homes in on it",
  async (possession) => {
    const match = (await take({ me: west(-30, 20), state: { possession } })).hold("KeyD");
    expect(match.step(60).ballHolder).toBe("me");
  },
);

test("a minute that a lone person played under Tickloom 0.1.0 goes exactly as it did", async () => {
  const bytes = readFileSync("tests/systems/football/human-0.1.0.recording");
  const { engine, mismatch } = await replayRecording(bytes, { host: nodeHost, onWarning() {} });
  expect([engine.tick, mismatch]).toEqual([3000, undefined]);
});
