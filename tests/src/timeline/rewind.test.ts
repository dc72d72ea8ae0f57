import * as bitecs from "bitecs";
import fc from "fast-check";
import * as T from "tickloom";
import { expect, test } from "vitest";
import { bare } from "../../support/bare.ts";
import { Alarm, IsMarked, Nudge, openChurn, playChurn, Thing } from "./churn.ts";

const hashOf = (engine: T.Engine) => T.hashWorld(engine.world);

function expectBitecsToAgree({ world }: T.Engine) {
  for (const component of [Thing, IsMarked, T.Disabled]) {
    const plain = [...world.query(component, T.Or(component, T.Disabled))].filter(
      (id) => id < 4096,
    );
    const joining = (id: number) =>
      !world.active(id) && !plain.includes(id) && world.has(id, component);
    const seen = [...bitecs.query(world, [component])].filter((id) => !joining(id));
    expect(seen.sort((a, b) => a - b)).toEqual(plain);
  }
}

test("rewinding and running on equals the unbroken run, through churn, waits and scene loads", async () => {
  const jumps = fc.array(fc.tuple(fc.nat(300), fc.nat(20)), { minLength: 8, maxLength: 8 });
  const budgets = fc.constantFrom(0, 60_000, 10_000_000);
  const property = fc.asyncProperty(fc.nat(), jumps, budgets, async (seed, plan, budget) => {
    const engine = await openChurn({ seed });
    const timeline = new T.Timeline(engine, { budget });
    const hashes = await playChurn(engine, 320, seed);
    for (const [tick, onward] of plan) {
      timeline.seek(tick);
      expect(hashOf(engine)).toBe(hashes.get(tick));
      expectBitecsToAgree(engine);
      engine.step(onward);
      expect([engine.tick, hashOf(engine)]).toEqual([tick + onward, hashes.get(tick + onward)]);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test("a snapshot goes on alike in its own world, in a fresh one and in another run's", async () => {
  const engine = await openChurn();
  await playChurn(engine, 100);
  engine.controls.releaseAll();
  await engine.advance(5);
  const snapshot = new T.Snapshot(engine.world);
  const expected = await playChurn(engine, 100, 2);

  const stranger = await openChurn({ seed: 1 });
  await playChurn(stranger, 30, 9);
  for (const used of [engine, stranger]) {
    used.controls.releaseAll();
    T.restore(used, snapshot);
  }
  for (const other of [engine, T.resume(snapshot), stranger]) {
    expect(await playChurn(other, 100, 2)).toEqual(expected);
  }
});

test("600 ticks rewound to 300 run on with the same ids, order and hashes", async () => {
  const engine = await openChurn();
  const timeline = new T.Timeline(engine);
  const observe = () =>
    Array.from({ length: 300 }, () => [
      engine.step(),
      [...engine.world.query(Thing)],
      hashOf(engine),
    ]);
  observe();
  const unbroken = observe();
  timeline.seek(300);
  timeline.branch();
  expect(observe()).toEqual(unbroken);
});

test("a component added after a snapshot is gone, and bitecs's observers see only differences", async () => {
  const engine = await bare(
    { components: [Thing, IsMarked] },
    { entities: [{ count: 3, components: { Thing: {} } }] },
  );
  const snapshot = new T.Snapshot(engine.world);
  engine.edit((world) => [world.add(1, IsMarked), world.despawn(2)]);
  engine.edit((world) => [world.spawn(Thing), world.spawn(Thing)]);
  const log: string[] = [];
  for (const component of [Thing, IsMarked]) {
    bitecs.observe(engine.world, bitecs.onAdd(component), (id) =>
      log.push(`+${component.name} ${id}`),
    );
    bitecs.observe(engine.world, bitecs.onRemove(component), (id) =>
      log.push(`-${component.name} ${id}`),
    );
  }
  T.restore(engine, snapshot);
  expect(engine.world.has(1, IsMarked)).toBe(false);
  expect(log.toSorted()).toEqual(["+Thing 2", "-IsMarked 1", "-Thing 2", "-Thing 4"]);
});

test("reverse play shows every tick back to the start, and re-runs only a few for each", async () => {
  const engine = await openChurn();
  const timeline = new T.Timeline(engine);
  const hashes = await playChurn(engine, 600);
  let rerun = 0;
  engine.watchSteps((step) => step === "churn" && rerun++);
  engine.timeScale = -1;
  engine.frame(0);
  for (let frame = 1; frame <= 605; frame++) {
    engine.frame((frame * 1000) / 60);
    expect(hashOf(engine)).toBe(hashes.get(Math.max(0, 600 - frame)));
  }
  expect([engine.tick, timeline.end]).toEqual([0, 600]);
  expect(rerun / 600).toBeLessThan(4);
});

test("new input after a rewind discards the future", async () => {
  const engine = await openChurn();
  const timeline = new T.Timeline(engine);
  engine.step(300);
  timeline.seek(100);
  engine.step(10);
  expect(timeline.end).toBe(300);
  engine.send(Nudge);
  engine.step(200);
  const branch = hashOf(engine);
  timeline.seek(0);
  timeline.seek(Infinity);
  expect([engine.tick, hashOf(engine)]).toEqual([310, branch]);
});

test("history stays within its budget, and every tick stays reachable", async () => {
  const engine = await openChurn();
  const timeline = new T.Timeline(engine, { budget: 100_000 });
  engine.step(77);
  const early = hashOf(engine);
  for (let stretch = 0; stretch < 50; stretch++) {
    engine.step(100);
    expect(timeline.byteLength).toBeLessThanOrEqual(100_000);
  }
  timeline.seek(77);
  expect(hashOf(engine)).toBe(early);
  expect(timeline.byteLength).toBeLessThanOrEqual(100_000);
});

test("a seek gives IO one reset and no events, and only live play writes storage", async () => {
  const log: string[] = [];
  const engine = await openChurn({
    io: { onReset: () => log.push("reset"), saveStorage: () => log.push("save") },
  });
  const timeline = new T.Timeline(engine);
  engine.controls.tap("KeyL");
  await engine.advance(200);
  expect(log.splice(0)).toEqual(["save", "reset", "save", "reset"]);
  engine.watch(Alarm, () => log.push("alarm"));
  timeline.seek(0);
  timeline.seek(150);
  expect(log.splice(0)).toEqual(["reset", "reset"]);
  timeline.seek(0);
  engine.step(200);
  expect(new Set(log)).toEqual(new Set(["reset", "alarm"]));
});

test.each([
  ["KeyQ", "stopped"],
  ["KeyC", "failed"],
  ["outside", "stopped"],
])("a run ended by %s can be rewound and played on", async (cause, status) => {
  const engine = await openChurn();
  const timeline = new T.Timeline(engine);
  engine.step(49);
  const before = hashOf(engine);
  if (cause === "outside") engine.stop();
  else engine.controls.tap(cause);
  await engine.advance(1).catch(() => undefined);
  expect(engine.status).toBe(status);
  timeline.seek(49);
  timeline.branch();
  expect(hashOf(engine)).toBe(before);
  expect([engine.step(10), engine.status]).toEqual([10, "running"]);
});

test("the hash covers live state, and not dead slots, capacity or the payload of a NaN", async () => {
  const hashAfter = async (change: (world: T.World) => unknown, scene = {}) => {
    const engine = await bare(
      { components: [Thing] },
      { entities: [{ components: { Thing: {} } }], ...scene },
    );
    engine.edit(change);
    return hashOf(engine);
  };
  const poke = (id: number, bits: number) => (world: T.World) => {
    const { x } = world.columns(Thing);
    new Uint32Array(x.buffer, x.byteOffset, x.length)[id] = bits;
  };
  const plain = await hashAfter(() => undefined);
  expect(await hashAfter(poke(2, 1), { capacity: 50 })).toBe(plain);
  expect(await hashAfter((world) => world.despawn(world.spawn(Thing({ label: "gone" }))))).toBe(
    plain,
  );
  expect(await hashAfter(poke(1, 0x7fc00001))).toBe(await hashAfter(poke(1, 0xffc00002)));
  const changes = [
    poke(1, 1),
    poke(1, 0x80000000),
    poke(1, 0x7fc00000),
    (world) => world.random.float(),
    (world) => world.set(1, Thing, { label: "" }),
    (world) => world.disable(1),
  ];
  expect(
    new Set([plain, ...(await Promise.all(changes.map((change) => hashAfter(change))))]).size,
  ).toBe(7);
});
