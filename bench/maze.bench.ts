import * as tickloom from "tickloom";
import * as grid from "tickloom/components/grid";
import * as maze from "tickloom/components/maze";
import type { Outcome } from "tickloom/systems/maze";
import { demandSame, heading, race, report } from "./harness.ts";
import { bundledHost } from "./host.ts";
import { loadRelease } from "./release.ts";

const HORDE = "scenes/maze/horde.scene.json";
const PERSONALITIES = 4;
/** Long enough for the ghosts to have spread far from their nests. */
const WARM_UP_TICKS = 240;
/** The hero steps five times in so many ticks, so each round holds as many searches. */
const TICKS_A_ROUND = 21;

const release = await loadRelease<{ grid: typeof grid; maze: typeof maze }>({
  grid: "tickloom/components/grid",
  maze: "tickloom/components/maze",
});
const today = {
  tickloom,
  grid,
  maze,
  readScene: (path: string) => tickloom.readScene(path, bundledHost),
};

/**
 * The horde with its look and its moving hero, and all the ghosts out at once. His lamps start no
 * chase and his lives do not run out, so every ghost hunts him from first to last. The release's
 * embers and sprites are made alike, or they would draw random numbers that today's rules get.
 */
async function hordeOf(version: typeof today, ghosts: number, rules = {}) {
  const scene = await version.readScene(HORDE);
  const { data } = scene;
  const entities = data.entities.map((entry) => {
    const change = (more: object) => ({ ...entry, components: { ...entry.components, ...more } });
    const { Ghost, Autopilot } = entry.components ?? {};
    if (Ghost) {
      const count = ghosts / PERSONALITIES;
      const waiting = { waitSeconds: { between: [0, 2] } };
      return { ...change({ Ghost: waiting, Sprite: { width: 0.4 } }), count };
    }
    if (Autopilot) return change({ Lives: { count: 1000 } });
    return entry.prefab === "lamp" ? change({ Edible: { chaseSeconds: 0 } }) : entry;
  });
  const resources = {
    ...data.resources,
    MazeRules: { ...(data.resources?.MazeRules as object), ...rules },
  };
  const prefabs = { ...data.prefabs };
  if (prefabs.ember) prefabs.ember = { extends: "fleeting" };
  const engine = new version.tickloom.Engine(await scene.with({ entities, prefabs, resources }));
  engine.step(WARM_UP_TICKS);
  const { world } = engine;
  const { Ghost, Hero, Mode } = version.maze;
  const { column, row } = world.columns(version.grid.Cell);
  const cellsOf = (ids: Uint32Array) => Array.from(ids, (id) => row[id] * 0x1_0000 + column[id]);

  /** Over some more ticks, how many steps the ghosts take, all of whom must be hunting. */
  function countSteps(): number {
    const steps = [Ghost, Hero].map(() => 0);
    for (let tick = 0; tick < TICKS_A_ROUND; tick++) {
      const before = [Ghost, Hero].map((kind) => cellsOf(world.query(kind)));
      engine.step();
      for (const [index, kind] of [Ghost, Hero].entries()) {
        steps[index] += cellsOf(world.query(kind)).filter(
          (at, i) => at !== before[index][i],
        ).length;
      }
    }
    const { mode } = world.columns(Ghost);
    const hunting = world.query(Ghost).filter((id) => mode[id] >= Mode.hunting).length;
    if (hunting === ghosts && steps[1] >= 4) return steps[0];
    throw new Error(`${hunting} of ${ghosts} ghosts hunt, and the hero took ${steps[1]} steps.`);
  }
  return { tick: () => engine.step(), cells: () => cellsOf(world.query(Ghost)), countSteps };
}

heading("100,000 ghosts hunt a moving hero, on one thread");
const released = await hordeOf(release, 100_000);
const releasedRule = { followsFlow: false, detour: 0.25, crowdSight: 2 };
const byRoutes = await hordeOf(today, 100_000, releasedRule);
const byFlow = await hordeOf(today, 100_000);
const ms = race(
  { released: released.tick, byRoutes: byRoutes.tick, byFlow: byFlow.tick },
  { warmUp: 1, rounds: 15, calls: TICKS_A_ROUND },
);
demandSame("Cells under the release's rule", byRoutes.cells(), released.cells());
// The new rule takes other turnings, so it is held to as many steps, within one in a hundred.
const steps = released.countSteps();
demandSame("Steps by flow fields", [byFlow.countSteps()], [steps], steps / 100);
report("A tick in release 0.1.0", ms.released, "ms");
report("A tick under the same rule, step for step", ms.byRoutes, "ms");
report("A tick by flow fields, with no count of traffic", ms.byFlow, "ms");
report("The same rule, as a share of the release's time", ms.byRoutes / ms.released, "×");
report("Flow fields, as a share of the release's time", ms.byFlow / ms.released, "×", {
  atMost: 1 / 3,
});

heading("Growth, by flow fields");
const fewest = await hordeOf(today, PERSONALITIES);
const fewer = await hordeOf(today, 100_000);
const most = await hordeOf(today, 1_000_000);
const grown = race(
  { fewest: fewest.tick, fewer: fewer.tick, most: most.tick },
  { warmUp: 1, rounds: 7, calls: TICKS_A_ROUND },
);
most.countSteps();
const growth = (grown.most - grown.fewest) / (grown.fewer - grown.fewest);
report("A tick of 4 ghosts: the fixed cost of the maze and its searches", grown.fewest, "ms");
report("A tick of 1,000,000 ghosts", grown.most, "ms");
report("1,000,000 ghosts against 100,000, both less the fixed cost", growth, "×", { atMost: 12 });

heading("Autoplay over 100 seeds");
const autoplay = await today.readScene("scenes/maze/autoplay.scene.json");
const endings = Array.from({ length: 100 }, (_, index) => {
  const engine = new tickloom.Engine(autoplay, { seed: index + 1 });
  engine.step(5 * 60 * autoplay.tickRate);
  return (engine.outcome as Outcome | undefined)?.state;
});
const countOf = (state?: string) => endings.filter((ending) => ending === state).length;
report("Wins", countOf("Win"), "", { atLeast: 1 });
report("Losses", countOf("GameOver"), "", { atLeast: 1 });
report("Unfinished after five minutes", countOf(), "", { atMost: 0 });
