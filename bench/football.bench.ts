import { getHeapStatistics } from "node:v8";
import { Engine, type Io, readScene } from "tickloom";
import { Match } from "tickloom/components/football";
import { demandSame, median, race, report } from "./harness.ts";
import { bundledHost } from "./host.ts";

/** Past the kick-off, so that the matches have drifted apart and the compiler has seen all of play. */
const WARM_UP_TICKS = 500;

const league = await readScene("scenes/football/league.scene.json", bundledHost);

/** The league as it ships, with the systems that place its graphics, but with this many matches. */
async function leagueOf(count: number, io: Io = {}): Promise<Engine> {
  const entities = league.data.entities.map((entry) => ({ ...entry, count }));
  const engine = new Engine(await league.with({ entities }), { io });
  engine.step(WARM_UP_TICKS);
  return engine;
}

const hundred = await leagueOf(100);
const thousand = await leagueOf(1000);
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

// An event is an object, and in 1,000 matches every tick has some. In 20, most ticks have none.
const few = await garbageOf(20, 6000);
report("20 matches: allocated by a tick with no event", few.steady, "bytes", {
  atLeast: 0,
  atMost: 0,
});
report("20 matches: such ticks that allocate at all", few.allocating, "%", { below: 1 });
report("20 matches: allocated by a tick with events, for each", few.perEvent, "bytes", {
  atLeast: 1,
});
const many = await garbageOf(1000, 200);
report("1,000 matches: events a tick", many.eventsPerTick, "");
report("1,000 matches: all that is allocated, for each event", many.perEvent, "bytes");

async function garbageOf(matches: number, ticks: number) {
  const events = new Uint32Array(ticks);
  const engine = await leagueOf(matches, {
    onTickEnd({ tick }, emitted) {
      events[tick % ticks] = emitted.length;
    },
  });
  engine.step(ticks);
  // Reading the heap's size allocates too, so every other reading follows no tick and measures that.
  const sizes = new Float64Array(2 * ticks + 1);
  const firstTick = engine.tick + 1;
  for (let index = 0; index < sizes.length; index++) {
    if (index % 2 === 1) engine.step();
    sizes[index] = getHeapStatistics().used_heap_size;
  }
  const samples = Array.from({ length: ticks }, (_, index) => {
    const [before, after, idle] = sizes.subarray(2 * index);
    return {
      grown: after - before,
      reading: idle - after,
      events: events[(firstTick + index) % ticks],
    };
  })
    // The heap shrinks when it is collected.
    .filter(({ grown, reading }) => grown >= 0 && reading >= 0)
    .map(({ grown, reading, events }) => ({ bytes: grown - reading, events }));
  const quiet = samples.filter(({ events }) => events === 0).map(({ bytes }) => bytes);
  const busy = samples.filter(({ events }) => events > 0);
  return {
    steady: median(quiet),
    allocating: (100 * quiet.filter((bytes) => bytes > 0).length) / quiet.length,
    eventsPerTick: median(samples.map(({ events }) => events)),
    perEvent: median(busy.map(({ bytes, events }) => bytes / events)),
  };
}
