import { loadGame, restore, Snapshot, saveGame } from "tickloom";
import { castRay, castShape, nearest, outlinesOf, overlapping } from "tickloom/systems/physics";
import { expect, test, vi } from "vitest";
import { play } from "../../support/play.ts";

const SCENE = "scenes/examples/physics.scene.json";

// Rapier's bindings register each object that is made in WebAssembly, and unregister it when it is freed.
const held = new Set<object>();
vi.stubGlobal(
  "FinalizationRegistry",
  class {
    register = (object: object) => held.add(object);
    unregister = (object: object) => held.delete(object);
  },
);
const instantiate = vi.spyOn(WebAssembly, "instantiate");

test("a thousand scene loads and rewinds leave nothing in WebAssembly's memory", async () => {
  const engine = await play(SCENE);
  const { instance } = await instantiate.mock.results[0].value;
  engine.step(70);
  const snapshot = new Snapshot(engine.world);
  const saved = saveGame(engine);
  const cycle = async (round: number) => {
    if (round % 20 === 0) await loadGame(engine, saved);
    restore(engine, snapshot);
    engine.step();
    const { world } = engine;
    const [area, down] = [
      { x: 0, y: -140, radius: 9 },
      { x: 0, y: -1 },
    ];
    for (const query of [overlapping, nearest]) query(world, area);
    for (const cast of [castRay, castShape]) cast(world, area, down);
    if (round % 20 === 0) outlinesOf(world);
    engine.edit(() => world.loadScene("./physics.scene.json"));
    await engine.advance(1);
    expect(engine.world).not.toBe(world);
  };
  for (let round = 0; round < 40; round++) await cycle(round);
  const [objects, bytes] = [held.size, instance.exports.memory.buffer.byteLength];
  expect(objects).toBeGreaterThan(0);
  for (let round = 0; round < 1000; round++) await cycle(round);
  expect([held.size, instance.exports.memory.buffer.byteLength]).toEqual([objects, bytes]);
  engine.dispose();
  expect(held.size).toBeLessThan(objects);
}, 240_000);
