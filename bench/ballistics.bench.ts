import { Engine, hashWorld, type World } from "tickloom";
import { Ballistic } from "tickloom/components/ballistics";
import { Position, Velocity } from "tickloom/components/motion";
import { BitecsBodies } from "./bitecs-bodies.ts";
import { bodiesScene, MILLION } from "./bodies.ts";
import {
  allocationPerCall,
  collectGarbage,
  demandSame,
  median,
  memoryInUse,
  race,
  report,
} from "./harness.ts";

/** The peer rounds differently, so after hundreds of ticks its bodies are this near ours. */
const TOLERANCE = 0.02;
/** The simple loop gains or loses a little height at each bounce, in a fall of up to 100. */
const SIMPLE_TOLERANCE = 2;

await loading();
await ticks();
await steadyTick();
await largestLoad();

/** From nothing to the end of the first tick, so that work put off until then counts too. */
async function loading(): Promise<void> {
  const ours = (pooled: boolean) => async () => {
    const engine = new Engine(await bodiesScene(MILLION, { pooled }));
    engine.step();
    return engine;
  };
  const pooled = await costOf(ours(true));
  const unpooled = await costOf(ours(false));
  const peer = await costOf(async () => {
    const bodies = new BitecsBodies(MILLION);
    bodies.tick();
    return bodies;
  });
  report("load 1,000,000 bodies: pooled", pooled.time, "ms");
  report("load 1,000,000 bodies: unpooled", unpooled.time, "ms");
  report("load 1,000,000 bodies: bitecs", peer.time, "ms");
  report("pooled load, times as fast as bitecs", peer.time / pooled.time, "×", { atLeast: 10 });
  report("unpooled load, times as long as pooled", unpooled.time / pooled.time, "×", { atMost: 2 });
  report("memory a body: pooled", pooled.bytes / MILLION, "bytes", { atMost: 64 });
  report("memory a body: unpooled", unpooled.bytes / MILLION, "bytes", { atMost: 48 });
  report("memory a body: bitecs", peer.bytes / MILLION, "bytes");
}

/** Last, so that its heap does not weigh on the other rows. */
async function largestLoad(): Promise<void> {
  const scene = await bodiesScene(16 * MILLION, { pooled: false });
  const start = performance.now();
  const engine = new Engine(scene);
  engine.step();
  report("load 16,000,000 bodies: unpooled", performance.now() - start, "ms");
  demandSame("bodies", [engine.world.entityCount], [16 * MILLION]);
}

async function costOf(load: () => Promise<object>) {
  const loaded: object[] = [];
  const times: number[] = [];
  const before = memoryInUse();
  for (let round = 0; round < 3; round++) {
    collectGarbage();
    const start = performance.now();
    loaded.push(await load());
    times.push(performance.now() - start);
  }
  return { time: median(times), bytes: (memoryInUse() - before) / loaded.length };
}

async function ticks(): Promise<void> {
  const pooled = new Engine(await bodiesScene(MILLION));
  const unpooled = new Engine(await bodiesScene(MILLION, { pooled: false }));
  const scalar = new Engine(await bodiesScene(MILLION), { backend: "scalar" });
  const tenth = new Engine(await bodiesScene(MILLION / 10));
  const [peer, simple] = [twinOf(pooled.world), twinOf(pooled.world)];

  // The warm-up is long enough for the fall to reach the floor, so the timed ticks hold impacts.
  const tick = race(
    {
      pooled: () => pooled.step(),
      peer: () => peer.tick(),
      simple: () => simple.tickSimply(),
      unpooled: () => unpooled.step(),
      scalar: () => scalar.step(),
      tenth: () => tenth.step(),
    },
    { warmUp: 10, rounds: 31, calls: 15 },
  );
  const [x, y] = bodiesOf(pooled.world);
  demandSame("x", x, peer.Position.x.subarray(1), TOLERANCE);
  demandSame("y", y, peer.Position.y.subarray(1), TOLERANCE);
  const strayed = mean(y.map((height, index) => Math.abs(height - simple.Position.y[index + 1])));
  demandSame("The simple loop's mean distance from ours", [strayed], [0], SIMPLE_TOLERANCE);
  demandSame("unpooled y", bodiesOf(unpooled.world)[1], y);
  if (hashWorld(scalar.world) !== hashWorld(pooled.world)) throw new Error("The backends differ.");

  report("tick of 1,000,000: pooled", tick.pooled, "ms");
  report("tick of 1,000,000: unpooled", tick.unpooled, "ms");
  report("tick of 1,000,000: scalar backend", tick.scalar, "ms");
  report("tick of 1,000,000: bitecs, with exact impacts", tick.peer, "ms");
  report("tick of 1,000,000: bitecs, with a simple loop", tick.simple, "ms");
  report("tick of 100,000: pooled", tick.tenth, "ms");
  for (const kind of ["pooled", "unpooled"] as const) {
    const fast = `${kind} tick, times as fast as bitecs`;
    report(`${fast} with exact impacts`, tick.peer / tick[kind], "×", { atLeast: 4 });
    report(`${fast} with a simple loop`, tick.simple / tick[kind], "×");
  }
  report("cost of ten times the bodies", tick.pooled / tick.tenth, "×", { atMost: 15 });
}

function twinOf(world: World): BitecsBodies {
  const twin = new BitecsBodies(MILLION);
  const columns = twin.components.flatMap((component) => Object.values(component));
  for (const [index, values] of bodiesOf(world).entries()) columns[index].set(values, 1);
  return twin;
}

function mean(values: Float32Array): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

async function steadyTick(): Promise<void> {
  const engine = new Engine(await bodiesScene(MILLION));
  engine.step(100);
  // Code that is not compiled yet boxes its numbers, and a tick's own functions run once a tick.
  // This comes second, because V8 drops some compiled code when it meets a new world.
  new Engine(await bodiesScene(100)).step(50_000);
  const garbage = allocationPerCall(() => engine.step());
  report("garbage from a steady tick", garbage, "bytes", { atMost: 0 });

  const heap = new Engine(await bodiesScene(MILLION, { restitution: 0 }));
  heap.step(400);
  report("tick of 1,000,000 at rest", race({ tick: () => heap.step() }).tick, "ms");
}

/** The values of x, y, both velocities and the radius, without the gaps between ids. */
function bodiesOf(world: World): Float32Array[] {
  const ids = world.query(Ballistic);
  return [world.columns(Position), world.columns(Velocity), world.columns(Ballistic)]
    .flatMap((columns) => Object.values<Float32Array>(columns))
    .map((column) => Float32Array.from(ids, (id) => column[id]));
}
