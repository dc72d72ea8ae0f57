import { Engine, readScene, type Scene } from "tickloom";
import { Match } from "tickloom/components/football";
import { demandSame, race, report } from "./harness.ts";
import { bundledHost } from "./host.ts";

/** Past the kick-off, so that the matches have drifted apart and the compiler has seen all of play. */
const WARM_UP_TICKS = 500;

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
