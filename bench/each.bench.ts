import { definePlugin, Engine, type EngineOptions, readScene } from "tickloom";
import { Position, Velocity } from "tickloom/components/motion";
import { nodeThreads } from "tickloom/io/node";
import { MILLION, TICK_RATE } from "./bodies.ts";
import { columns, LOOPS } from "./each/bitecs.ts";
import { columnsOf, demandClose } from "./each/columns.ts";
import { BOX, Box, GOAL, Goal, SYSTEMS, type Work } from "./each/systems.ts";
import { allocationPerCall, demandSame, heading, race, report } from "./harness.ts";

type Precision = "f64" | "f32";

const TITLES = { bounce: "move and bounce", seek: "seek" };
/** Times as fast as bitecs. */
const TARGETS = { bounce: { f64: 2.4, f32: 5 }, seek: { f64: 2, f32: 5 } };

for (const work of ["bounce", "seek"] as const) await againstBitecs(work);
await onTwoThreads();
await garbage();

async function start(
  work: Work,
  precision: Precision,
  {
    count = MILLION,
    pooled = true,
    ...options
  }: EngineOptions & { count?: number; pooled?: boolean } = {},
): Promise<Engine> {
  const system = SYSTEMS[work][precision];
  const plugin = definePlugin({
    name: work,
    components: [Position, Velocity],
    resources: [Box, Goal],
    update: [system],
  });
  const anywhere = { between: [BOX.left, BOX.right] } as const;
  const anySpeed = { between: [-60, 60] } as const;
  const components = {
    Position: { x: anywhere, y: anywhere },
    Velocity: { x: anySpeed, y: anySpeed },
  };
  const scene = await readScene({
    plugins: [plugin],
    tickRate: TICK_RATE,
    resources: { Box: BOX, Goal: GOAL },
    entities: [{ count, components, ...(pooled && { pool: true }) }],
  });
  const engine = new Engine(scene, options);
  const body = system.report?.(engine.world).body;
  if (body !== (options.backend ?? "simd")) throw new Error(`${work} runs as ${body}.`);
  return engine;
}

async function againstBitecs(work: Work): Promise<void> {
  const ours = {
    pooled: await start(work, "f64"),
    unpooled: await start(work, "f64", { pooled: false }),
    "pooled, f32": await start(work, "f32"),
    "unpooled, f32": await start(work, "f32", { pooled: false }),
    "scalar body, pooled": await start(work, "f64", { backend: "scalar" }),
    "scalar body, unpooled": await start(work, "f64", { backend: "scalar", pooled: false }),
  };
  const engines = Object.entries(ours) as [keyof typeof ours, Engine][];
  for (const [index, values] of columnsOf(ours.pooled.world).entries()) columns[index].set(values);
  const steps = Object.fromEntries(engines.map(([name, engine]) => [name, () => engine.step()]));
  const tick = race<string>({ ...steps, bitecs: LOOPS[work] }, { warmUp: 4, rounds: 21, calls: 5 });

  heading(`${TITLES[work]}, 1,000,000 entities`);
  report("bitecs", tick.bitecs, "ms");
  for (const [name, { world }] of engines) {
    const precision = name.endsWith("f32") ? "f32" : "f64";
    for (const [index, values] of columnsOf(world).entries()) {
      (precision === "f32" ? demandClose : demandSame)(`${work}, ${name}`, values, columns[index]);
    }
    report(name, tick[name], "ms");
    const atLeast = name.startsWith("scalar") ? 1 : TARGETS[work][precision];
    report(`${name}: times as fast as bitecs`, tick.bitecs / tick[name], "×", { atLeast });
  }
}

async function onTwoThreads(): Promise<void> {
  heading("seek on two threads, 1,000,000 entities");
  const threads = nodeThreads(2);
  const [one, two] = [await start("seek", "f64"), await start("seek", "f64", { threads })];
  const tick = race({ one: () => one.step(), two: () => two.step() }, { rounds: 31, calls: 20 });
  if (threads.slicesByWorkers === 0) throw new Error("No worker took part.");
  demandSame("x on two threads", columnsOf(two.world)[0], columnsOf(one.world)[0]);
  two.stop();
  report("two threads", tick.two, "ms");
  report("two threads, times as fast as one", tick.one / tick.two, "×", { atLeast: 1.6 });
}

async function garbage(): Promise<void> {
  heading("garbage from a steady tick, 1,000,000 entities");
  for (const work of ["bounce", "seek"] as const) {
    for (const precision of ["f64", "f32"] as const) {
      // Code that is not compiled yet boxes its numbers, and a tick's own functions run once a tick.
      (await start(work, precision, { count: 100 })).step(50_000);
      const engine = await start(work, precision);
      const bytes = allocationPerCall(() => engine.step(), 100);
      report(`${TITLES[work]}, ${precision}`, bytes, "bytes", { atMost: 0 });
    }
  }
}
