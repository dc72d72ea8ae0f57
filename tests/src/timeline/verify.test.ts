import * as T from "tickloom";
import { expect, test } from "vitest";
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
