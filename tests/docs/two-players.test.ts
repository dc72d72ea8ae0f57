import { rmSync } from "node:fs";
import { join } from "node:path";
import { Position } from "tickloom/components/motion";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { play } from "../support/play.ts";
import { followGuide } from "./two-players.ts";

const game = followGuide();
afterAll(() => rmSync(game, { recursive: true }));

// The reader works in the game's folder.
beforeAll(() => {
  const before = process.cwd();
  process.chdir(game);
  return () => process.chdir(before);
});

describe("the starter's tests, as the guide leaves them", async () => {
  await import(join(game, "tests/game.test.ts"));
});

test("each player flies their own firefly", async () => {
  const engine = await play("scenes/game.scene.json");
  const { Firefly } = await import(join(game, "game/firefly.ts"));
  engine.controls.player(2).press("ArrowRight");
  engine.step(30);
  const places = Array.from(engine.find(Firefly), (id) => engine.get(id, Position).x);
  expect(places).toEqual([-160, expect.toSatisfy((x) => x > -60)]);
});
