import type { StorageKey } from "tickloom";
import { headlessIo } from "tickloom/io/headless";
import { BestScore } from "tickloom/systems/maze";
import { expect, test } from "vitest";
import { Best as StarterBest } from "../../apps/starter/game/data.ts";
import { Best as PingPongBest } from "../../scenes/pingpong/match.ts";
import { BestTicks } from "../../scenes/platformer/parts.ts";
import { Best as SurvivorBest } from "../../scenes/survivor/night.ts";
import { bare } from "../support/bare.ts";
import { play } from "../support/play.ts";

test.each<[string, StorageKey, unknown, unknown, unknown]>([
  ["ping-pong", PingPongBest, 1050, 80, 1050],
  ["the maze", BestScore, 80, 70, 80],
  ["the starter", StarterBest, 80, 70, 80],
  ["the platformer", BestTicks, 600, 700, 600],
  [
    "the survivor",
    SurvivorBest,
    { a: 9, b: 1, c: 4 },
    { a: 2, b: 3, d: 5 },
    { a: 9, b: 3, c: 4, d: 5 },
  ],
])("%s keeps the better result of two tabs", async (_, key, first, second, kept) => {
  const io = headlessIo();
  const [one, other] = [await bare({}, {}, { io }), await bare({}, {}, { io })];
  one.edit(({ storage }) => storage.set(key, first));
  other.edit(({ storage }) => storage.set(key, second));
  expect(io.storage).toEqual({ [key.name]: kept });
});

test.each([
  ["scenes/maze/classic.scene.json", "ArrowLeft", 200],
  ["scenes/survivor/game.scene.json", "Enter", 360],
])("%s keeps a best result while the game is still on", async (scene, tap, ticks) => {
  const io = headlessIo({ script: { inputs: [{ tick: 1, tap }] } });
  const engine = await play(scene, { io });
  await engine.advance(ticks);
  expect([engine.status, Object.keys(io.storage)]).toEqual([
    "running",
    [expect.stringMatching("best")],
  ]);
});
