import * as T from "tickloom";
import { expect, test } from "vitest";

/** A game whose state part counts its objects, and whose systems run `setup` and `update`. */
function counted({ setup = (_world) => {}, update = (_world) => {} }) {
  const count = { made: 0, held: 0 };
  const Memory = T.defineStatePart({
    name: "Memory",
    create: () => ({ made: ++count.made, held: ++count.held }),
    save: () => null,
    restore() {},
    dispose: () => void count.held--,
  });
  const hold = T.defineSystem({ name: "hold", run: (world) => void world.part(Memory) });
  const game = T.definePlugin({
    name: "game",
    stateParts: [Memory],
    setup: [hold, T.defineSystem({ name: "setup", run: setup })],
    update: [T.defineSystem({ name: "update", run: update })],
  });
  return { count, host: { plugins: { game } }, scene: { plugins: ["game"], entities: [] } };
}

const fail = () => {
  throw new Error("broken");
};

test.each([
  ["whose setup throws", fail],
  ["whose first scene loads one that is missing", (world) => world.loadScene("none.json")],
])("an engine %s frees its state parts", async (_, setup) => {
  const { count, host, scene } = counted({ setup });
  await expect(T.createEngine(scene, { host })).rejects.toThrow();
  expect(count).toEqual({ made: 1, held: 0 });
});

test("a replay that rejects frees them", async () => {
  const { count, host, scene } = counted({});
  const timeline = new T.Timeline(await T.createEngine(scene, { host }));
  timeline.engine.step(2);
  const replay = T.replayRecording(T.saveRecording(timeline), { host, onCheckpoint: fail });
  await expect(replay).rejects.toThrow("broken");
  expect(count).toEqual({ made: 2, held: 1 });
});

test("a verification that rejects frees them", async () => {
  const { count, host, scene } = counted({ update: fail });
  await expect(T.verifyRun(await T.readScene(scene, host), { ticks: 2 })).rejects.toThrow("broken");
  expect(count).toEqual({ made: 2, held: 0 });
});
