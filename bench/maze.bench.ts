import { Engine, readScene } from "tickloom";
import { Ghost, Mode } from "tickloom/components/maze";
import type { Outcome } from "tickloom/systems/maze";
import { race, report, time } from "./harness.ts";
import { bundledHost } from "./host.ts";

/** Long enough for the ghosts to have spread far from their nests. */
const WARM_UP_TICKS = 240;
const PERSONALITIES = 4;

const horde = await readScene("scenes/maze/horde.scene.json", bundledHost);

/** The horde as it ships, with its look, but with this many ghosts and all of them out at once. */
async function hordeOf(ghosts: number): Promise<Engine> {
  const entities = horde.data.entities.map((entry) => {
    if (entry.components?.Ghost) {
      const components = { ...entry.components, Ghost: { waitSeconds: { between: [0, 2] } } };
      return { ...entry, count: ghosts / PERSONALITIES, components };
    }
    // A hero who stays put starts no chase, so each horde is timed at the same task.
    const { Autopilot, ...components } = entry.components ?? {};
    return Autopilot ? { ...entry, components } : entry;
  });
  const engine = new Engine(await horde.with({ entities }));
  engine.step(WARM_UP_TICKS);
  return engine;
}

function demandAllHunting({ world, status }: Engine, ghosts: number): void {
  const { mode } = world.columns(Ghost);
  const hunting = world.query(Ghost).filter((id) => mode[id] >= Mode.hunting).length;
  if (status === "running" && hunting === ghosts) return;
  throw new Error(`${hunting} of ${ghosts} ghosts are hunting, and the game is ${status}.`);
}

const small = await hordeOf(10_000);
const medium = await hordeOf(100_000);
const large = await hordeOf(1_000_000);
const ms = race(
  { small: () => small.step(), medium: () => medium.step(), large: () => large.step() },
  { warmUp: 1, rounds: 15, calls: 7 },
);
demandAllHunting(small, 10_000);
demandAllHunting(medium, 100_000);
demandAllHunting(large, 1_000_000);
report("10,000 ghosts: a tick", ms.small, "ms");
report("100,000 ghosts: a tick", ms.medium, "ms");
report("1,000,000 ghosts: a tick", ms.large, "ms");
report("100,000 ghosts against 10,000", ms.medium / ms.small, "×", { atMost: 12 });
// The maze's own cost flatters the first ratio, and counts for little in this one.
report("1,000,000 ghosts against 100,000", ms.large / ms.medium, "×", { atMost: 12 });

// Here the hero moves, so routes are searched again and again.
const shipped = new Engine(horde);
shipped.step(1200);
report("The horde as it ships, 20 s in: the mean tick", time(() => shipped.step(300)) / 300, "ms");

const autoplay = await readScene("scenes/maze/autoplay.scene.json", bundledHost);
const endings = Array.from({ length: 100 }, (_, index) => {
  const engine = new Engine(autoplay, { seed: index + 1 });
  engine.step(5 * 60 * autoplay.tickRate);
  return (engine.outcome as Outcome | undefined)?.state;
});
const countOf = (state?: string) => endings.filter((ending) => ending === state).length;
report("Autoplay, 100 seeds: wins", countOf("Win"), "", { atLeast: 1 });
report("Autoplay, 100 seeds: losses", countOf("GameOver"), "", { atLeast: 1 });
report("Autoplay, 100 seeds: unfinished after five minutes", countOf(), "", { atMost: 0 });
