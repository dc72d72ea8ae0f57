import { definePlugin, defineSystem, readScene, verifyRun } from "tickloom";
import { nodeHost } from "tickloom/io/node";
import { expect, test } from "vitest";
import { SCENE_FILES } from "./scene-files.ts";
import { randomPlayer, readLightened } from "./trial.ts";

const TICKS = 240;
/** For a scene whose walls alone are tens of thousands of entities, each hashed after each system. */
const FEWER_TICKS = { "scenes/maze/horde.scene.json": 32 };

test.each(SCENE_FILES)("%s keeps the state rule under random play", async (file) => {
  const scene = await readLightened(file, nodeHost);
  const ticks = FEWER_TICKS[file] ?? TICKS;
  const { engine, divergence } = await verifyRun(scene, { ticks, io: randomPlayer(1) });
  expect(divergence?.message).toBeUndefined();
  expect(engine.tick).toBeGreaterThan(0);
  if (engine.status === "running") expect(engine.tick).toBe(ticks);
});

test("the search finds the million bodies, and they are thinned", async () => {
  const file = "scenes/swarm/million.scene.json";
  expect(SCENE_FILES).toContain(file);
  const { entities } = (await readLightened(file, nodeHost)).data;
  expect(Math.max(...entities.map(({ count = 1 }) => count))).toBe(70);
});

test("random play gets past a title that waits, to a fault in the level behind it", async () => {
  let jumps = 0;
  const sceneOf = (action: string, run: Parameters<typeof defineSystem>[0]["run"]) => ({
    plugins: [definePlugin({ name: action, update: [defineSystem({ name: action, run })] })],
    input: { [action]: ["Space"], other: ["KeyA"] },
    entities: [],
  });
  const level = sceneOf("jump", (world) => {
    if (world.input.pressed("jump") && jumps++ === 0) world.spawn();
  });
  const title = sceneOf("start", (world) =>
    world.input.pressed("start") ? world.loadScene(level) : world.waitForInput(),
  );
  const { divergence } = await verifyRun(await readScene(title), {
    ticks: TICKS,
    io: randomPlayer(1),
  });
  expect(divergence?.system).toBe("jump");
});
