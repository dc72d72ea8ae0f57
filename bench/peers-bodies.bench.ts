import { demandSame, report } from "./harness.ts";
import { type Entrant, PEERS } from "./peers/libraries.ts";
import { fastestPeer, race, show } from "./peers/race.ts";
import { Runner, serve } from "./peers/runner.ts";

/** The peers round differently, so after hundreds of ticks their bodies are this near ours. */
const TOLERANCE = 0.02;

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
    runner.end();
  }
  show("1,000,000 ballistic bodies", tick, 1, "ms");
  const [pooled, unpooled, onTwo] = ours.map((name) => tick[name]);
  report("pooled kernel, times as fast as the fastest peer", fastestPeer(tick) / pooled, "×", {
    atLeast: 3,
  });
  report("unpooled kernel, times as fast as the fastest peer", fastestPeer(tick) / unpooled, "×", {
    atLeast: 3,
  });
  report("two threads, times as fast as one", pooled / onTwo, "×", { atLeast: 1.4 });
}
