import {
  createEngine,
  defineComponent,
  definePlugin,
  defineRelation,
  type Engine,
  entity,
  restore,
  Snapshot,
  type World,
} from "tickloom";
import { demandSame, heading, median, memoryInUse, race, report, time } from "./harness.ts";

const SOURCES = 10_000;
const MICROSECONDS = 1000;

const Hunts = defineRelation("Hunts");
const Hunter = defineComponent("Hunter", { prey: entity() });
const hunting = definePlugin({ name: "hunting", components: [Hunter], relations: [Hunts] });

function timeEdit(engine: Engine, change: (world: World) => void): number {
  let taken = 0;
  engine.edit((world) => {
    taken = time(() => change(world));
  });
  return taken;
}

/** Each source has one of `count` targets, both as a pair and in an `entity()` field. */
async function measure(count: number, say: typeof report): Promise<void> {
  const engine = await createEngine({ plugins: [hunting], entities: [{ count: SOURCES + count }] });
  const { world } = engine;
  const sources = Array.from({ length: SOURCES }, (_, nth) => 1 + nth);
  const targets = Array.from({ length: count }, (_, nth) => 1 + SOURCES + nth);
  const preyOf = (source: number) => targets[source % count];
  const pairs = world.pairs(Hunts);

  const before = memoryInUse();
  const adding = timeEdit(engine, () => {
    for (const source of sources) pairs.add(source, preyOf(source));
  });
  say("adding them all, or rebuilding the index", adding, "ms");
  say("memory, for each pair", (memoryInUse() - before) / SOURCES, "bytes");

  engine.edit(() => {
    for (const source of sources) world.add(source, Hunter, { prey: preyOf(source) });
  });
  const byPairs = () => targets.map((target) => pairs.sourcesOf(target));
  const byField = () => targets.map((target) => world.referrers(target, Hunter, "prey"));
  demandSame("The hunters", byPairs().flat(), byField().flat());
  const snapshot = new Snapshot(world);
  const rounds = { warmUp: 2, rounds: 7 };
  const asked = race(
    { byPairs, byField, targetOf: () => sources.map((source) => pairs.targetOf(source)) },
    rounds,
  );
  say("the target of every source", asked.targetOf, "ms");
  say("the sources of every target", asked.byPairs, "ms");
  say("the same from an entity() field", asked.byField, "ms");
  const copied = race(
    { save: () => new Snapshot(world), restore: () => restore(engine, snapshot) },
    rounds,
  );
  say("a snapshot", copied.save, "ms");
  say("a restore", copied.restore, "ms");

  const doomed = targets.slice(0, Math.min(count, 101));
  const deaths = doomed.map((target) => timeEdit(engine, () => world.despawn(target)));
  say("despawning a target", median(deaths) * MICROSECONDS, "µs");
  if (pairs.size !== SOURCES - (doomed.length * SOURCES) / count) {
    throw new Error("The dead have left pairs behind.");
  }
}

await measure(100, () => {});
for (const count of [1, 100, 1000, 10_000]) {
  heading(`10,000 pairs, to ${count.toLocaleString("en")} distinct target(s)`);
  await measure(count, report);
}
