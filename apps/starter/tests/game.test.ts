import { createEngine, type Engine } from "tickloom";
import { Position } from "tickloom/components/motion";
import { nodeHost } from "tickloom/io/node";
import { expect, test } from "vitest";
import { Best, Round, Wasp } from "../game/data.ts";

const start = () => createEngine("scenes/game.scene.json", { host: nodeHost });

/** The first light lies to the right of the firefly. */
function gatherFirstLight(engine: Engine): void {
  engine.controls.press("ArrowRight");
  engine.step(70);
  engine.controls.release("ArrowRight");
}

test("a light scores, and wakes a wasp", async () => {
  const engine = await start();
  gatherFirstLight(engine);
  expect(engine.world.read(Round).score).toBe(1);
  expect(engine.find(Wasp)).toHaveLength(1);
});

test("a sting ends the round, and the best score outlasts it", async () => {
  const engine = await start();
  gatherFirstLight(engine);
  engine.edit((world) => {
    const there = world.read(world.named("firefly"), Position);
    world.spawn("wasp", Position(there), Wasp({ asleep: 0 }));
  });
  engine.step(2);
  expect(engine.world.read(Round).isOver).toBe(true);

  engine.controls.tap("again");
  await engine.advance(2);
  expect(engine.world.read(Round)).toMatchObject({ score: 0, isOver: false });
  expect(engine.storage.get(Best)).toBe(1);
});
