import { setFlagsFromString } from "node:v8";
import { Engine, readScene } from "tickloom";
import { heading, median, report, youngBytes } from "./harness.ts";
import { bundledHost } from "./host.ts";

const WARM_UP_TICKS = 800;
const ROUNDS = 5;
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
garbageOver(undrawn, WARM_UP_TICKS);
// The reading allocates less once it is optimised, so that has to happen before a round.
for (let reading = 0; reading < WARM_UP_TICKS; reading++) youngBytes();
heard = 0;
// The median of several, since the compiler allocates too whenever it takes up a function.
const borrowed = median(Array.from({ length: ROUNDS }, () => garbageOver(undrawn, SAMPLED_TICKS)));
if (heard === 0) throw new Error("The matches had no events.");

heading("The garbage of a tick of 1,000 football matches");
report("events in a tick", heard / (ROUNDS * SAMPLED_TICKS), "");
report("the rules, with every event heard and none kept", borrowed, "bytes", { atMost: 0 });
for (const event of events) undrawn.watch(event, () => {});
undrawn.step(20);
report("the rules, with every event kept", garbagePerTick(undrawn), "bytes");

const drawn = new Engine(league);
drawn.step(WARM_UP_TICKS / 2);
report("with scoreboards, whose text changes at each goal", garbagePerTick(drawn), "bytes");

/**
 * Bytes a tick, to the nearest, where there is next to none. It reads the heap only twice, or V8
 * would optimise the reading, which allocates. `allocationPerCall` collects, which undoes optimised code.
 */
function garbageOver(engine: Engine, ticks: number): number {
  const idle = youngBytes();
  const before = youngBytes();
  for (let tick = 0; tick < ticks; tick++) engine.step();
  const grown = youngBytes() - before;
  // The heap shrinks only if there was garbage to collect.
  return grown < 0 ? Infinity : Math.max(0, Math.round((grown - (before - idle)) / ticks));
}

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
