import * as T from "tickloom";
import { describe, expect, test } from "vitest";
import { churnHost, Nudge } from "./churn.ts";

const Spot = T.defineComponent("Spot", { x: T.f32() });
const Rang = T.defineEvent("Rang", { pitch: T.f64() });
const honest = (name: string): T.System => ({ name, run: (world) => world.get(1, Spot).x++ });

async function verify(parts: Partial<T.Plugin>, faulty?: (world: T.World) => unknown) {
  const update = faulty ? [honest("before"), { name: "faulty", run: faulty }, honest("after")] : [];
  const plugin = T.definePlugin({
    name: "test",
    components: [Spot],
    events: [Rang],
    update,
    ...parts,
  });
  const entities = [{ components: { Spot: {} } }, { name: "ball", components: { Spot: {} } }];
  const scene = await T.readScene({ plugins: [plugin], entities });
  return (await T.verifyRun(scene, { ticks: 60 })).divergence;
}

test("a game that keeps the state rule passes, through input, waits and scene loads", async () => {
  const player = new T.Random(1);
  const pollInput = (engine: T.Engine) => {
    if (player.chance(0.1)) engine.controls.tap(player.pick(["KeyH", "KeyL", "KeyW"]));
    if (engine.status === "waiting") engine.send(Nudge);
  };
  const { engine, divergence } = await T.verifyRun(await T.readScene("day.json", churnHost), {
    ticks: 300,
    io: { pollInput },
  });
  expect([divergence, engine.tick]).toEqual([undefined, 300]);
});

test("a counter in a closure is caught, with its tick, system, entity and field", async () => {
  let counter = 0;
  const divergence = await verify(
    {},
    (world) => world.tick > 20 && world.set(2, Spot, { x: ++counter }),
  );
  expect(divergence).toEqual({
    tick: 21,
    system: "faulty",
    entity: 2,
    field: "Spot.x",
    message:
      'Tick 21 went differently in a fresh world, from faulty on. The difference is in "Spot.x" of entity 2 ("ball"): 1 at first, then 13.',
  });
});

test("Math.random is caught, in a column and in an event", async () => {
  expect(await verify({}, (world) => world.set(2, Spot, { x: Math.random() }))).toMatchObject({
    tick: 1,
    system: "faulty",
    entity: 2,
  });
  expect(await verify({}, (world) => world.emit(Rang, { pitch: Math.random() }))).toMatchObject({
    system: "faulty",
    field: "events",
  });
});

test("a flag in a closure that acts only once is caught", async () => {
  let done = false;
  const divergence = await verify({}, (world) => {
    if (world.tick === 5 && !done) done = world.spawn(Spot) > 0;
  });
  expect(divergence).toMatchObject({ tick: 5, system: "faulty", entity: 3, field: "alive" });
});

test("a cache that holds real state is caught", async () => {
  const total = T.defineCache("total", () => ({ sum: 0 }));
  const divergence = await verify({}, (world) =>
    world.set(2, Spot, { x: ++world.cache(total).sum }),
  );
  expect(divergence).toMatchObject({ tick: 2, system: "faulty" });
  expect(divergence?.message).toContain("after a rewind");
});

test("a fault in the load is caught", async () => {
  const scatter = { name: "scatter", run: (world) => world.set(1, Spot, { x: Math.random() }) };
  expect(await verify({ setup: [scatter] })).toMatchObject({
    tick: 0,
    system: "scatter",
    entity: 1,
  });
});

test("a condition that reads a closure is caught", async () => {
  let asked = 0;
  const flaky = { ...honest("flaky"), when: () => asked++ < 3 };
  expect(await verify({ update: [flaky, honest("after")] })).toMatchObject({
    tick: 1,
    system: "flaky",
  });
});

test("a difference that the next system overwrites is caught", async () => {
  const faulty = { name: "faulty", run: (world) => world.set(2, Spot, { x: Math.random() }) };
  const tidy = { name: "tidy", run: (world) => world.set(2, Spot, { x: 0 }) };
  expect(await verify({ update: [faulty, tidy] })).toMatchObject({ tick: 1, system: "faulty" });
});

test("0 and -0 differ, but one NaN is like another", async () => {
  let calls = 0;
  const writing = (first: number, later: number) => (world: T.World) => {
    new Uint32Array(world.columns(Spot).x.buffer, world.columns(Spot).x.byteOffset)[2] =
      calls++ === 0 ? first : later;
  };
  expect(await verify({}, writing(0x7fc0_0000, 0xffc0_0001))).toBeUndefined();
  calls = 0;
  expect(await verify({}, writing(0, 0x8000_0000))).toMatchObject({ tick: 1, system: "faulty" });
});

test("text is compared by what it says, whatever its codes are", async () => {
  const Label = T.defineComponent("Label", { text: T.text() });
  const labelling = (say: (calls: number) => string[]) => {
    let calls = 0;
    return (world: T.World) => {
      for (const text of say(calls++)) world.add(2, Label, { text });
    };
  };
  const components = [Spot, Label];
  const sameInTheEnd = labelling((calls) => (calls === 0 ? ["draft", "final"] : ["final"]));
  expect(await verify({ components }, sameInTheEnd)).toBeUndefined();
  const underOneCode = labelling((calls) => [calls === 0 ? "first" : "later"]);
  expect(await verify({ components }, underOneCode)).toMatchObject({
    tick: 1,
    field: "Label.text",
  });
});

describe("in a crowd, a write through columns that a cache keeps", () => {
  const kept = T.defineCache("kept", (world) => world.columns(Spot).x);

  async function verifyCrowd(isFaulty: (tick: number, visit: number) => boolean) {
    const visits = new Map<number, number>();
    const run = (world: T.World) => {
      visits.set(world.tick, (visits.get(world.tick) ?? 0) + 1);
      const x = world.cache(kept);
      if (isFaulty(world.tick, visits.get(world.tick))) x[5000] = 7;
    };
    const update = [honest("before"), { name: "faulty", run }, honest("after")];
    const plugins = [T.definePlugin({ name: "crowd", components: [Spot], update })];
    const entities = [{ count: 6000, components: { Spot: {} } }];
    return (await T.verifyRun(await T.readScene({ plugins, entities }), { ticks: 4 })).divergence;
  }

  test.each([
    ["only at first", (visit: number) => visit === 1],
    ["only in the re-runs", (visit: number) => visit > 1],
  ])("is named when it happens %s", async (_, when) => {
    const divergence = await verifyCrowd((tick, visit) => tick === 3 && when(visit));
    expect(divergence).toMatchObject({ tick: 3, system: "faulty", entity: 5000, field: "Spot.x" });
  });

  test("passes when it happens in every run", async () => {
    expect(await verifyCrowd((tick) => tick === 3)).toBeUndefined();
  });
});

describe("presentation state", () => {
  const Glow = T.defineResource("Glow", { level: T.f32() }, { presentation: true });
  const Sparks = T.defineEffectLog<number>("Sparks");
  const shine = (world: T.World) => {
    world.resource(Glow).level++;
    world.part(Sparks).add(1, 0);
    if (world.read(Glow).level % 5 === 0) world.emit(Rang);
  };
  const parts = {
    resources: [Glow],
    stateParts: [Sparks],
    present: [{ name: "shine", presentation: true, run: shine }],
  };

  test("is all that its systems may change", async () => {
    const present = [{ ...honest("meddle"), presentation: true }];
    expect(await verify({ present })).toMatchObject({ tick: 1, system: "meddle", field: "Spot.x" });
  });

  test("may build on itself", async () => {
    expect(await verify(parts, () => {})).toBeUndefined();
  });

  test.each([
    ["field", (world: T.World) => world.read(Glow).level],
    ["log", (world: T.World) => world.part(Sparks).current().length],
  ])("is caught when a rule reads its %s", async (_, read) => {
    const divergence = await verify(parts, (world) => world.set(2, Spot, { x: read(world) }));
    expect(divergence).toMatchObject({ tick: 1, system: "faulty", field: "Spot.x" });
    expect(divergence?.message).toContain("presentation state");
  });
});
