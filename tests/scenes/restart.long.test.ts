import { Engine, hashWorld, restart } from "tickloom";
import { nodeHost } from "tickloom/io/node";
import { expect, test } from "vitest";
import { SCENE_FILES } from "./scene-files.ts";
import { randomPlayer, readLightened } from "./trial.ts";

const TICKS = 60;

/** The hashes before and after some random play. */
async function played(engine: Engine): Promise<string[]> {
  const player = randomPlayer(1);
  await engine.advance(0);
  const first = hashWorld(engine.world);
  for (let tick = 0; tick < TICKS; tick++) {
    player.pollInput(engine);
    await engine.advance(1);
  }
  return [first, hashWorld(engine.world)];
}

test.each(SCENE_FILES)("%s plays after a restart as after a fresh load", async (file) => {
  const scene = await readLightened(file, nodeHost);
  const used = new Engine(scene, { seed: 1 });
  const fresh = new Engine(scene, { seed: 2 });
  await played(used);
  restart(used, scene, 2);
  expect(await played(used)).toEqual(await played(fresh));
  for (const engine of [used, fresh]) engine.dispose();
});
