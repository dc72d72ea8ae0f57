import { Engine, readScene, type Scene } from "tickloom";
import { Match } from "tickloom/components/football";
import { demandSame, heading, race, report, youngBytes } from "./harness.ts";
import { bundledHost } from "./host.ts";

/** Past the kick-off, so that the matches have drifted apart and the compiler has seen all of play. */
const WARM_UP_TICKS = 500;
/** Until V8 has optimised even what runs only at a goal. Code that it still interprets boxes numbers. */
const SETTLING_TICKS = 1500;
const SAMPLED_TICKS = 200;

const league = await readScene("scenes/football/league.scene.json", bundledHost);

/** The league as it ships, with the systems that place its graphics, but with this many matches. */
function leagueOf(count: number): Promise<Scene> {
  return league.with({ entities: league.data.entities.map((entry) => ({ ...entry, count })) });
}

function warmedUp(scene: Scene): Engine {
  const engine = new Engine(scene);
  engine.step(WARM_UP_TICKS);
  return engine;
}

const hundred = warmedUp(await leagueOf(100));
const thousand = warmedUp(await leagueOf(1000));
const ms = race({ hundred: () => hundred.step(), thousand: () => thousand.step() }, { calls: 20 });
for (const { world, tick } of [hundred, thousand]) {
  const played = [...world.query(Match)].map((id) => world.get(id, Match).ticksPlayed);
  demandSame(
    "Ticks played",
    played,
    played.map(() => tick),
  );
}
report("100 matches: match ticks a second", (100 * 1000) / ms.hundred, "");
report("1,000 matches: match ticks a second", (1000 * 1000) / ms.thousand, "");
report("1,000 matches: a tick", ms.thousand, "ms");
report("1,000 matches against 100", ms.thousand / ms.hundred, "×", { atMost: 12 });

heading("The garbage of 1,000 matches");
const undrawn = warmedUp(await league.with({ plugins: ["football"] }));
let heard = 0;
for (const event of undrawn.world.scene.catalogue.events.values()) {
  undrawn.watch(event, () => heard++, { borrowed: true });
}
undrawn.step(SETTLING_TICKS);
heard = 0;
const rules = garbagePerTick(undrawn);
if (heard === 0) throw new Error("The matches had no events.");
report("events in a tick", heard / SAMPLED_TICKS, "");
report("a tick, with every event heard and none kept", rules, "bytes", { atMost: 0 });
for (const event of undrawn.world.scene.catalogue.events.values()) undrawn.watch(event, () => {});
report("a tick, with every event kept", garbagePerTick(undrawn), "bytes");
report("a tick with scoreboards, whose text changes at goals", garbagePerTick(thousand), "bytes");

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
