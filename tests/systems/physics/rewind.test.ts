import {
  hashWorld,
  loadGame,
  readScene,
  replayRecording,
  saveGame,
  saveRecording,
  Timeline,
  verifyRun,
} from "tickloom";
import { Position } from "tickloom/components/motion";
import { Joint } from "tickloom/components/physics";
import { nodeHost } from "tickloom/io/node";
import { contactsOf, outlinesOf, overlapping } from "tickloom/systems/physics";
import { expect, onTestFinished, test, vi } from "vitest";
import { Space } from "../../../systems/physics/space.ts";
import { play } from "../../support/play.ts";
import { churning } from "./churn.ts";
import { BALL, body, CRATE, ground, joint, wall, yard } from "./support.ts";

const YARD = [
  ground,
  body("low", [0, 25], CRATE),
  body("high", [10, 75], CRATE),
  wall("shelf", [300, 50], { width: 99, height: 10 }),
  wall("hero", [300, 90], CRATE, { Character: {}, Velocity: { x: 120 } }),
  body("bob", [-200, 200], BALL),
  joint("rope", { kind: "rope", a: "ground", b: "bob", anchorAX: -300, anchorAY: 300 }),
];

test("bodies that come, change and go pass verify", async () => {
  const { divergence, engine } = await verifyRun(await readScene(churning(1), nodeHost), {
    ticks: 80,
  });
  engine.dispose();
  expect(divergence?.message).toBeUndefined();
});

test("a run seeks and plays backward through the same states, whatever a view asks", async () => {
  const engine = await play(churning(2));
  const timeline = new Timeline(engine);
  const hashes = [hashWorld(engine.world)];
  while (hashes.length <= 150 && engine.step()) hashes.push(hashWorld(engine.world));
  for (const tick of [130, 0, 77, 150]) {
    timeline.seek(tick);
    outlinesOf(engine.world);
    overlapping(engine.world, { x: 0, y: 0, radius: 300 });
    expect(hashWorld(engine.world)).toBe(hashes[tick]);
  }
  while (engine.tick > 110) {
    timeline.stepBack();
    expect(hashWorld(engine.world)).toBe(hashes[engine.tick]);
  }
  engine.dispose();
});

test("a recording replays, with the edits in it", async () => {
  const { engine, set } = await yard(YARD);
  const timeline = new Timeline(engine);
  engine.step(100);
  set("high", Position, { y: 200 });
  engine.step(50);
  const replay = await replayRecording(saveRecording(timeline), { host: nodeHost });
  expect([replay.mismatch, hashWorld(replay.engine.world)]).toEqual([
    undefined,
    hashWorld(engine.world),
  ]);
  replay.engine.dispose();
});

test("a save goes on bit for bit, with a write that Rapier had not heard of", async () => {
  const { engine, set } = await yard(YARD);
  engine.step(100);
  set("high", Position, { y: 200 });
  const saved = saveGame(engine);
  engine.step(60);
  const expected = hashWorld(engine.world);
  expect((await loadGame(engine, saved)).unplaced).toEqual([]);
  engine.step(60);
  expect(hashWorld(engine.world)).toBe(expected);
});

test.each([
  ["another version of Rapier wrote", { rapier: "0.19.0", snapshot: Uint8Array.of(1, 2, 3) }, 0],
  ["is cut short", { snapshot: Uint8Array.of(1, 2, 3) }, 1],
  ["lacks a table", { bodies: null }, 1],
  [
    "does not match its tables",
    { joints: { numbers: new Float64Array(), kept: new Float32Array() } },
    1,
  ],
])("a save whose snapshot %s goes on from its components", async (_, altered, complaints) => {
  const { engine, log } = await yard(YARD);
  const place = (name: string) => engine.get(engine.find(name), Position);
  engine.step(100);
  const { save } = Space.prototype;
  const spy = vi.spyOn(Space.prototype, "save").mockImplementation(function (this: Space) {
    return { ...save.call(this), ...altered };
  });
  onTestFinished(() => spy.mockRestore());
  const saved = saveGame(engine);
  spy.mockRestore();
  const hash = hashWorld(engine.world);
  engine.step(60);
  const expected = ["low", "high", "bob"].map((name) => ({ ...place(name) }));
  log.length = 0;

  expect((await loadGame(engine, saved)).unplaced).toHaveLength(complaints);
  expect(hashWorld(engine.world)).toBe(hash);
  engine.step(60);
  for (const [index, name] of ["low", "high", "bob"].entries()) {
    expect(
      Math.hypot(place(name).x - expected[index].x, place(name).y - expected[index].y),
    ).toBeLessThan(1);
  }
  expect(engine.get(engine.find("rope"), Joint).length).toBeCloseTo(Math.hypot(100, 75), 3);
  expect(contactsOf(engine.world, engine.find("low"))).toHaveLength(2);
  expect(log).toEqual([]);
});
