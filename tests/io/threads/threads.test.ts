import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Worker } from "node:worker_threads";
import {
  type Crew,
  defineComponent,
  defineKernel,
  defineResource,
  type Engine,
  hashWorld,
  type Kernel,
  openGame,
  replayRecording,
  saveGame,
  saveRecording,
  type Threads,
  Timeline,
  u32,
} from "tickloom";
import { Ballistic } from "tickloom/components/ballistics";
import { nodeHost, nodeThreads } from "tickloom/io/node";
import type { WorkerThreads } from "tickloom/io/threads";
import { afterEach, expect, test, vi } from "vitest";
import { createThreads } from "../../../io/threads/threads.ts";
import { bare } from "../../support/bare.ts";
import { play } from "../../support/play.ts";
import wasm from "./fixtures/fragile.as.ts?kernel";

const PATIENTLY = { timeout: 30_000, interval: 5 };
const BODIES = 70_001;
const components = {
  Position: { x: { between: [-9, 9] }, y: { between: [1, 9] } },
  Velocity: { x: { between: [-30, 30] }, y: { between: [-9, 9] } },
  Ballistic: { radius: { between: [0, 0.5] } },
};
const bodies = {
  plugins: ["ballistics"],
  resources: {
    Gravity: { y: -9.8 },
    Bounds: { left: -10, right: 10, bottom: 0, restitution: 0.7 },
  },
  entities: [
    { count: 50, components },
    { count: BODIES, pool: true, components },
  ],
};

const Count = defineComponent("Count", { ticks: u32() });
const Fault = defineResource("Fault", { trapAt: u32() });
const counter = (more: Partial<Kernel> = {}) =>
  defineKernel({
    name: "count",
    wasm,
    components: [Count],
    resources: [Fault],
    twin() {},
    ...more,
  });
const counting = (threads: Threads, update = [counter()], count = BODIES) =>
  bare(
    { components: [Count], resources: [Fault], update },
    { entities: [{ count, pool: true, components: { Count: {} } }] },
    { threads },
  );

/** Real workers that a test can reach. */
function watchedThreads(count: number, file = "io/threads/kernel-worker.js", tellsOfDeath = true) {
  const living = new Set<Worker>();
  const threads = createThreads(count, {
    canSleep: true,
    start(onDeath) {
      const worker = new Worker(`./${file}`, { execArgv: [] });
      living.add(worker);
      worker.on("exit", () => living.delete(worker));
      if (tellsOfDeath) worker.on("exit", () => onDeath("it was ended"));
      worker.unref();
      return worker;
    },
  });
  return { threads, living };
}

/** Steps until workers have run some more slices, since a result without them would prove nothing. */
async function stepUntilHelped(engine: Engine, threads: WorkerThreads) {
  const wanted = threads.slicesByWorkers + 20;
  await vi.waitUntil(() => engine.step(10) && threads.slicesByWorkers >= wanted, PATIENTLY);
}

afterEach(() => vi.restoreAllMocks());

test.each([2, 3, 5])(
  "%i threads give the hash of one, with gaps and after a rewind",
  async (count) => {
    const threads = nodeThreads(count);
    const [shared, alone] = [await play(bodies, { threads }), await play(bodies)];
    for (const engine of [shared, alone]) {
      engine.edit((world) => {
        for (const id of world.query(Ballistic)) if (id % 97 < 9) world.despawn(id);
      });
    }
    const timeline = new Timeline(shared);
    await stepUntilHelped(shared, threads);
    alone.step(shared.tick);
    expect(hashWorld(shared.world)).toBe(hashWorld(alone.world));
    timeline.seek(3);
    timeline.seek(alone.tick);
    expect(hashWorld(shared.world)).toBe(hashWorld(alone.world));
    shared.stop();
  },
);

test("saves and recordings pass between one thread and several", async () => {
  const threads = nodeThreads(2);
  const engine = await play(bodies, { threads });
  const timeline = new Timeline(engine);
  engine.step(30);
  const options = { host: nodeHost, threads };
  const copies = [
    await openGame(saveGame(engine), options),
    await replayRecording(saveRecording(timeline), options),
  ].map((opened) => opened.engine);
  for (const copy of copies) {
    expect(hashWorld(copy.world)).toBe(hashWorld(engine.world));
    await stepUntilHelped(copy, threads);
    copy.stop();
  }
  engine.stop();
});

test("with several kernels, each id gets each kernel once a tick", async () => {
  const threads = nodeThreads(3);
  const late = counter({ when: (world) => world.tick > 10 });
  const engine = await counting(threads, [counter(), counter(), late]);
  await stepUntilHelped(engine, threads);
  await stepUntilHelped(engine, threads);
  const { ticks } = engine.world.columns(Count);
  const counts = new Set(Array.from(engine.world.query(Count), (id) => ticks[id]));
  expect([...counts]).toEqual([3 * engine.tick - 10]);
  engine.stop();
});

test("no worker starts for a small world, a oneThread kernel or the scalar backend", async () => {
  const { threads, living } = watchedThreads(4);
  (await counting(threads, [counter()], 20_000)).step();
  (await counting(threads, [counter({ oneThread: true })])).step();
  (await play(bodies, { threads, backend: "scalar" })).step();
  expect(living.size).toBe(0);
});

test("a stop ends the workers, and a rewind brings new ones", async () => {
  const { threads, living } = watchedThreads(3);
  const engine = await counting(threads);
  const timeline = new Timeline(engine);
  for (let round = 0; round < 2; round++) {
    engine.step();
    await vi.waitUntil(() => threads.workersReady === 2, PATIENTLY);
    expect(living.size).toBe(2);
    engine.stop();
    expect(threads.workersReady).toBe(0);
    await vi.waitUntil(() => living.size === 0, PATIENTLY);
    timeline.seek(0);
  }
});

test("scene loads leave only the last scene's workers", async () => {
  const { threads, living } = watchedThreads(2);
  const engine = await play(bodies, { threads });
  for (let load = 0; load < 5; load++) {
    await engine.advance(1);
    engine.edit((world) => world.loadScene(bodies));
  }
  await engine.advance(1);
  await vi.waitUntil(() => living.size === 1, PATIENTLY);
  engine.stop();
});

test("an engine that is dropped without a stop loses its workers too", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const { threads, living } = watchedThreads(2);
  await counting(threads).then((engine) => void engine.step());
  expect(living.size).toBe(1);
  await vi.waitUntil(() => collect() ?? living.size === 0, PATIENTLY);
});

test("a dead worker fails the next tick, the others end, and a rewind goes on", async () => {
  const { threads, living } = watchedThreads(3);
  const engine = await counting(threads);
  const timeline = new Timeline(engine);
  engine.step(2);
  await [...living][0].terminate();
  expect(() => engine.step()).toThrow(/"count" has lost a worker thread: it was ended/);
  await vi.waitUntil(() => living.size === 0, PATIENTLY);
  timeline.seek(2);
  await stepUntilHelped(engine, threads);
  engine.stop();
});

test("a worker that dies holding a slice gives an error, not a hang", async () => {
  const { threads } = watchedThreads(2, "tests/io/threads/fixtures/dying-worker.js", false);
  const engine = await counting(threads);
  // Each nap then passes at once, and counts as a whole one.
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => (now += 100));
  vi.spyOn(Atomics, "wait").mockReturnValue("timed-out");
  expect(() => engine.step(1e6)).toThrow(/lost a worker thread: no answer for 5 seconds/);
  expect(engine.status).toBe("failed");
});

test("a trap fails the tick on whichever thread it happens", async () => {
  const threads = nodeThreads(2);
  for (let slice = 0; slice < 8; slice++) {
    const engine = await counting(threads);
    await stepUntilHelped(engine, threads);
    engine.edit((world) => {
      world.resource(Fault).trapAt = 4096 + slice * 8192;
    });
    expect(() => engine.step()).toThrow(/count.*unreachable/s);
  }
  expect(threads.workersReady).toBe(0);
});

test("a wrong count, or a bare number as the option, is refused", async () => {
  for (const count of [0, 1.5, 65, Number.NaN]) {
    expect(() => nodeThreads(count)).toThrow(/whole number from 1 to 64/);
  }
  await expect(play(bodies, { threads: 2 as never })).rejects.toThrow(/nodeThreads\(count\)/);
});

test("a program's own Threads, with only the members of 0.1.0, runs the kernels", async () => {
  const workers = nodeThreads(2);
  const calls: string[] = [];
  const crew = (): Crew => ({
    compile: workers.crew().compile,
    share: (kernel) => (members, start, end) => {
      calls.push(kernel.name);
      kernel.run(members, start, end);
    },
    dismiss: () => calls.push("dismiss"),
  });
  const engine = await counting({ count: 2, crew }, [counter()], 1);
  engine.step(2);
  expect(engine.world.read(engine.world.only(Count), Count).ticks).toBe(2);
  engine.stop();
  expect(calls).toEqual(["count", "count", "dismiss"]);
});
