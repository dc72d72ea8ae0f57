import { demandSame, median, report } from "./harness.ts";
import { type Entrant, PEERS } from "./peers/libraries.ts";
import { fastestPeer, race, show } from "./peers/race.ts";
import { Runner, serve } from "./peers/runner.ts";

/** The peers round differently, so after hundreds of ticks their bodies are this near ours. */
const TOLERANCE = 0.02;
/** In a round: a second of play. */
const TICKS_ON_THREADS = 60;

await (process.send ? serve() : bodies());

async function bodies(): Promise<void> {
  const ours: Entrant[] = ["ours pooled", "ours unpooled", "ours pooled, on two threads"];
  const runners = await Promise.all(
    [...ours, ...PEERS].map((name) => Runner.start(name, "bodies")),
  );
  // All run the same ticks, enough for the fall to reach the floor, so the timed ones hold impacts.
  for (const runner of runners) await runner.time(30);
  const tick = await race(
    runners,
    runners.map(() => 5),
  );
  const wanted = await runners[0].results();
  for (const runner of runners) {
    const tolerance = ours.includes(runner.entrant) ? 0 : TOLERANCE;
    demandSame(`Positions in ${runner.entrant}`, wanted, await runner.results(), tolerance);
  }
  show("1,000,000 ballistic bodies", tick, 1, "ms");
  const [pooled, unpooled, onTwo] = ours.map((name) => tick[name]);
  report("pooled, times as fast as the fastest peer", fastestPeer(tick) / pooled, "×", {
    atLeast: 3,
  });
  report("unpooled, times as fast as the fastest peer", fastestPeer(tick) / unpooled, "×", {
    atLeast: 3,
  });
  report("two threads, times as fast as one, 5 ticks after a rest", pooled / onTwo, "×", {
    atLeast: 1.4,
  });
  await secondCore(runners);
  for (const runner of runners) runner.end();
}

/** Two processes that share nothing show how much more the machine's second core can give. */
async function secondCore([single, another, threaded]: Runner[]): Promise<void> {
  const [byThreads, byProcesses]: number[][] = [[], []];
  for (let round = 0; round < 31; round++) {
    const alone = await single.time(TICKS_ON_THREADS);
    byThreads.push(alone / (await threaded.time(TICKS_ON_THREADS)));
    const together = await Promise.all([single, another].map((it) => it.time(TICKS_ON_THREADS)));
    byProcesses.push(alone / together[0] + alone / together[1]);
    // These two catch up, so that all three time the same ticks in the next round.
    await threaded.time(TICKS_ON_THREADS);
    await another.time(TICKS_ON_THREADS);
  }
  demandSame("Positions on two threads", await single.results(), await threaded.results());
  report("two threads, times as fast as one, 60 ticks in a row", median(byThreads), "×", {
    atLeast: 1.4,
  });
  report("two separate processes, times the work of one", median(byProcesses), "×");
}
