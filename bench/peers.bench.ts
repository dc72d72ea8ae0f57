import { demandSame, report } from "./harness.ts";
import { type Entrant, PEERS } from "./peers/libraries.ts";
import { fastestPeer, race, show, type Times } from "./peers/race.ts";
import { Runner, serve } from "./peers/runner.ts";
import { expectedResults, type Workload } from "./peers/workloads.ts";

/** Milliseconds that each library runs a small workload for: first untimed, then in each round. */
const WARM_UP = 300;
const ROUND = 10;

if (process.send) await serve();
else {
  await iteration("packed", "packed iteration");
  await iteration("simple", "simple iteration");
  await iteration("fragmented", "fragmented iteration");
  await churn("cycle", "entity cycle", [
    ["ours pooled", 1.5],
    ["ours pooled, in batches", 1],
  ]);
  await churn("addRemove", "add and remove", [["ours pooled", 1]]);
}

async function iteration(workload: Workload, title: string): Promise<void> {
  const systems: Entrant[] = [
    "ours over a query",
    "ours over ranges, unpooled",
    "ours over ranges, pooled",
  ];
  const kernels: Entrant[] = ["ours as kernels, unpooled", "ours as kernels, pooled"];
  const compiled: Entrant[] = ["ours compiled, unpooled", "ours compiled, pooled"];
  const narrow: Entrant[] = ["ours compiled, f32, unpooled", "ours compiled, f32, pooled"];
  const ours = [...systems, ...compiled, ...narrow, ...kernels];
  const tick = await measure(workload, title, ours);
  const fastest = fastestPeer(tick);
  for (const name of systems) {
    report(`${name}: over bitecs`, tick[name] / tick.bitecs, "×", { atMost: 1 });
    report(`${name}: over the fastest peer`, tick[name] / fastest, "×", { atMost: 1.25 });
  }
  for (const [names, atLeast] of [
    [compiled, 1],
    [narrow, 3],
    [kernels, 2],
  ] as const) {
    for (const name of names) {
      report(`${name}: times as fast as the fastest peer`, fastest / tick[name], "×", { atLeast });
    }
  }
}

/** Each of `pooled` comes with its target, in times what piecs takes. */
async function churn(
  workload: Workload,
  title: string,
  pooled: [Entrant, number][],
): Promise<void> {
  const tick = await measure(workload, title, ["ours unpooled", ...pooled.map(([name]) => name)]);
  report("ours unpooled: over bitecs", tick["ours unpooled"] / tick.bitecs, "×", { atMost: 1 });
  for (const [name, atMost] of pooled) {
    report(`${name}: over piecs`, tick[name] / tick.piecs, "×", { atMost });
  }
}

async function measure(workload: Workload, title: string, ours: Entrant[]): Promise<Times> {
  const runners = await Promise.all(
    [...ours, ...PEERS].map((name) => Runner.start(name, workload)),
  );
  const check = async (runner: Runner) =>
    demandSame(
      `${title} in ${runner.entrant}`,
      expectedResults(workload, runner.ticks),
      await runner.results(),
    );
  const ticksARound: number[] = [];
  for (const runner of runners) {
    // Checked early as well as at the end, by when doubling has brought every value to 0.
    await runner.time(3);
    await check(runner);
    ticksARound.push(Math.ceil(ROUND / (await warmUp(runner))));
  }
  const tick = await race(runners, ticksARound);
  for (const runner of runners) {
    await check(runner);
    runner.end();
  }
  show(title, tick, 1000, "µs");
  return tick;
}

/** Gives the milliseconds that a tick took by the end. */
async function warmUp(runner: Runner): Promise<number> {
  let tick = await runner.time(1);
  for (let spent = 0; spent < WARM_UP; ) {
    const ticks = Math.ceil(ROUND / tick);
    tick = await runner.time(ticks);
    spent += tick * ticks;
  }
  return tick;
}
