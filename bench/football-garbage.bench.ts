import { setFlagsFromString } from "node:v8";
import { Engine, readScene } from "tickloom";
import { heading, report, steadyAllocationPerCall, youngBytes } from "./harness.ts";
import { bundledHost } from "./host.ts";

const WARM_UP_TICKS = 800;
const SAMPLED_TICKS = 200;

// Code that V8 has yet to optimise boxes its numbers, and what runs only at a goal takes minutes of
// play to get there. This has it optimise sooner, so that the rows show a game that has settled.
setFlagsFromString("--interrupt-budget=2000");

const league = await readScene("scenes/football/league.scene.json", bundledHost);
const tables = { Teams: league.data.tables?.Teams ?? {} };
const undrawn = new Engine(await league.with({ plugins: ["football"], tables }));
const events = [...undrawn.world.scene.catalogue.events.values()];
let heard = 0;
for (const event of events) undrawn.watch(event, () => heard++, { borrowed: true });
undrawn.step(WARM_UP_TICKS);
heard = 0;
const borrowed = steadyAllocationPerCall(() => undrawn.step(), SAMPLED_TICKS);
if (heard === 0) throw new Error("The matches had no events.");

heading("The garbage of a tick of 1,000 football matches");
report("events in a tick", heard / (undrawn.tick - WARM_UP_TICKS), "");
report("the rules, with every event heard and none kept", borrowed, "bytes", { atMost: 0 });
for (const event of events) undrawn.watch(event, () => {});
undrawn.step(20);
report("the rules, with every event kept", garbagePerTick(undrawn), "bytes");

const drawn = new Engine(league);
drawn.step(WARM_UP_TICKS / 2);
report("with scoreboards, whose text changes at each goal", garbagePerTick(drawn), "bytes");

/** The mean, to the nearest byte, so that a rare tick counts too. */
function garbagePerTick(engine: Engine): number {
  // Reading the heap's size allocates too, so every other reading follows no tick and measures that.
  const sizes = new Float64Array(2 * SAMPLED_TICKS + 1);
  for (let index = 0; index < sizes.length; index++) {
    if (index % 2 === 1) engine.step();
    sizes[index] = youngBytes();
  }
  const samples = Array.from({ length: SAMPLED_TICKS }, (_, index) => sizes.subarray(2 * index))
    .map(([before, after, idle]) => ({ grown: after - before, reading: idle - after }))
    // The heap shrinks when it is collected.
    .filter(({ grown, reading }) => grown >= 0 && reading >= 0);
  const total = samples.reduce((sum, { grown, reading }) => sum + grown - reading, 0);
  return Math.max(0, Math.round(total / samples.length));
}
