import { createEngine, hashWorld, Timeline } from "tickloom";
import { nodeHost } from "tickloom/io/node";
import { expect, test } from "vitest";
import { Build, Plot } from "../game/building.ts";
import { Player } from "../game/enemies.ts";
import { Tower } from "../game/towers.ts";

const start = () => createEngine("scenes/game.scene.json", { host: nodeHost });

test("a click on a plot buys a tower", async () => {
  const engine = await start();
  engine.controls.movePointer(70, 100);
  engine.controls.tap("Pointer");
  engine.step(1);
  expect(engine.find(Tower)).toHaveLength(2);
  expect(engine.world.read(Player).gold).toBe(50);
});

test("a player without the gold gets no tower", async () => {
  const engine = await start();
  engine.edit((world) => {
    world.resource(Player).gold = 49;
  });
  engine.send(Build, { plot: engine.find(Plot)[0] });
  engine.step(1);
  expect(engine.find(Tower)).toHaveLength(1);
});

test("the game plays the same after a rewind", async () => {
  const engine = await start();
  const timeline = new Timeline(engine);
  engine.step(600);
  const hash = hashWorld(engine.world);
  timeline.seek(200);
  engine.step(400);
  expect(hashWorld(engine.world)).toBe(hash);
});
