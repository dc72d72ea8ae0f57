import { Engine, hashWorld, Timeline } from "tickloom";
import { bodiesScene, MILLION } from "./bodies.ts";
import { memoryInUse, race, report, time } from "./harness.ts";

const BODIES = 10 * MILLION;

const before = memoryInUse();
const start = performance.now();
const engine = new Engine(await bodiesScene(BODIES));
engine.step();
report("load 10,000,000 pooled bodies, and their first tick", performance.now() - start, "ms");
report("memory a body, without history", (memoryInUse() - before) / BODIES, "bytes", { below: 64 });
if (engine.world.entityCount !== BODIES) throw new Error("Some bodies are missing.");

await ticks();
rewinding();

async function ticks(): Promise<void> {
  const tenth = new Engine(await bodiesScene(MILLION));
  tenth.step();
  // Several calls in a row, so that the million are timed while they lie in the cache.
  const tick = race(
    { all: () => engine.step(), tenth: () => tenth.step() },
    { warmUp: 4, rounds: 15, calls: 10 },
  );
  report("tick of 10,000,000", tick.all, "ms");
  report("tick of 1,000,000", tick.tenth, "ms");
  report("cost of ten times the bodies", tick.all / tick.tenth, "×", { atMost: 20 });
}

/** With the timeline's default budget. */
function rewinding(): void {
  const timeline = new Timeline(engine);
  engine.step(20);
  const middle = { tick: engine.tick, hash: hashWorld(engine.world) };
  engine.step(40);
  const end = { tick: engine.tick, hash: hashWorld(engine.world) };
  for (const [name, { tick, hash }] of Object.entries({ back: middle, "forward again": end })) {
    report(
      `seek 40 ticks ${name}`,
      time(() => timeline.seek(tick)),
      "ms",
    );
    if (hashWorld(engine.world) !== hash) throw new Error(`Tick ${tick} came out differently.`);
  }
}
