import { definePlugin, Engine, type EngineOptions, readScene } from "tickloom";
import { Position, Velocity } from "tickloom/components/motion";
import { nodeThreads } from "tickloom/io/node";
import { MILLION, TICK_RATE } from "./bodies.ts";
import { columnsOf, demandClose } from "./each/columns.ts";
import { allocationPerCall, demandSame, heading, race, report } from "./harness.ts";
import { bitecsBoids } from "./neighbours/bitecs.ts";
import { BOIDS, SIGHT, SPEED } from "./neighbours/boids.ts";

/** So many boids, anywhere in a square. */
interface Patch {
  readonly count: number;
  readonly side: number;
  readonly corner?: readonly [x: number, y: number];
}

const COUNT = 100_000;
const CROWD = patchOf(COUNT, 10);

await againstBitecs();
await onTwoThreads();
await tenTimesAsMany();
await awkwardCrowds();

function patchOf(count: number, neighboursEach: number): Patch {
  return { count, side: Math.sqrt((count * Math.PI * SIGHT * SIGHT) / neighboursEach) };
}

async function start(
  precision: keyof typeof BOIDS,
  patches: readonly Patch[],
  options: EngineOptions = {},
): Promise<Engine> {
  const system = BOIDS[precision];
  const anySpeed = { between: [-SPEED, SPEED] } as const;
  const entities = patches.map(({ count, side, corner: [x, y] = [0, 0] }) => ({
    count,
    components: {
      Position: { x: { between: [x, x + side] }, y: { between: [y, y + side] } } as const,
      Velocity: { x: anySpeed, y: anySpeed },
    },
  }));
  const plugin = definePlugin({
    name: "boids",
    components: [Position, Velocity],
    update: [system],
  });
  const scene = await readScene({ plugins: [plugin], tickRate: TICK_RATE, entities });
  const engine = new Engine(scene, options);
  const body = system.report?.(engine.world).body;
  if (body !== (options.backend ?? "simd")) throw new Error(`The boids run as ${body}.`);
  return engine;
}

function stepsOf<Name extends string>(steppers: Record<Name, { step(): unknown }>) {
  const steps = Object.entries<{ step(): unknown }>(steppers).map(([name, one]) => [
    name,
    () => one.step(),
  ]);
  return Object.fromEntries(steps) as Record<Name, () => unknown>;
}

async function againstBitecs(): Promise<void> {
  const ours = {
    f32: await start("f32", [CROWD]),
    f64: await start("f64", [CROWD]),
    scalar: await start("f64", [CROWD], { backend: "scalar" }),
  };
  const bitecs = bitecsBoids(columnsOf(ours.f64.world), CROWD.side, 1 / TICK_RATE);
  const steps = stepsOf({ ...ours, bitecs });
  // The sums are in another order, and flocks part ways over the last digit. So compare at once.
  for (const step of Object.values(steps)) step();
  for (const [name, { world }] of Object.entries(ours)) {
    for (const [index, values] of columnsOf(world).entries())
      demandClose(name, values, bitecs.columns[index]);
  }
  const tick = race(steps, { warmUp: 2, rounds: 13, calls: 3 });
  demandSame("x on the scalar body", columnsOf(ours.scalar.world)[0], columnsOf(ours.f64.world)[0]);

  heading("100,000 boids");
  report("neighbours of each boid, at the end", bitecs.neighboursEach(), "");
  report("a hand-written grid over bitecs", tick.bitecs, "ms");
  report("f32", tick.f32, "ms");
  report("f32: times as fast as the grid", tick.bitecs / tick.f32, "×", { atLeast: 4 });
  report("default precision", tick.f64, "ms");
  report("default precision: times as fast as the grid", tick.bitecs / tick.f64, "×", {
    atLeast: 2,
  });
  report("scalar body: times as fast as the grid", tick.bitecs / tick.scalar, "×");
  // Code that is not compiled yet boxes its numbers, and a tick's own functions run once a tick.
  (await start("f32", [patchOf(20, 10)])).step(50_000);
  report("garbage from a tick", allocationPerCall(steps.f32, 20), "bytes", { atMost: 0 });
}

async function onTwoThreads(): Promise<void> {
  const threads = nodeThreads(2);
  const [one, two] = [await start("f32", [CROWD]), await start("f32", [CROWD], { threads })];
  const tick = race(stepsOf({ one, two }), { rounds: 21, calls: 5 });
  if (threads.slicesByWorkers === 0) throw new Error("No worker took part.");
  demandSame("x on two threads", columnsOf(two.world)[0], columnsOf(one.world)[0]);
  two.stop();
  heading("100,000 boids on two threads, f32");
  report("two threads", tick.two, "ms");
  report("two threads, times as fast as one", tick.one / tick.two, "×", { atLeast: 1.5 });
}

async function tenTimesAsMany(): Promise<void> {
  const [few, many] = [await start("f32", [CROWD]), await start("f32", [patchOf(MILLION, 10)])];
  const tick = race(stepsOf({ few, many }), { warmUp: 2, rounds: 11, calls: 3 });
  heading("1,000,000 boids at the same density, f32");
  report("a tick", tick.many, "ms");
  report("times the tick of 100,000", tick.many / tick.few, "×", { atMost: 14 });
}

async function awkwardCrowds(): Promise<void> {
  const clumps = (neighboursEach: number) =>
    Array.from({ length: 100 }, (_, index): Patch => {
      const corner = [(index % 10) * 1e5, Math.floor(index / 10) * 1e5] as const;
      return { ...patchOf(COUNT / 100, neighboursEach), corner };
    });
  const crowds = {
    even: [CROWD],
    "in 100 clumps far apart, as dense": clumps(10),
    "in 100 clumps far apart, ten times as dense": clumps(100),
    "spread over a square of a million million units": [{ count: COUNT, side: 1e12 }],
    "with 100 strays up to 1e30 units away": [CROWD, { count: 100, side: 1e30 }],
  };
  const engines: Record<string, Engine> = {};
  for (const [name, patches] of Object.entries(crowds)) engines[name] = await start("f32", patches);
  const { even, ...others } = race(stepsOf(engines), { rounds: 15 });
  heading("100,000 boids in awkward crowds, f32: times the tick of an even crowd");
  for (const [name, tick] of Object.entries(others)) report(name, tick / even, "×");
}
