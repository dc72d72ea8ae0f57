// Plays whole matches with 200 seeds. Nothing here is timed, so every machine reports the same figures.
import { readScene, type SceneData } from "tickloom";
import { NEAR_BALL, playSeason } from "./football-season.ts";
import { report } from "./harness.ts";
import { bundledHost } from "./host.ts";

const SEEDS = 200;
const BETTER = { pace: 70, passing: 70, shooting: 70, tackling: 70 };

const scene = await readScene("scenes/football/match.scene.json", bundledHost);

const equal = playSeason(scene, SEEDS);
const decided = equal.westWins + equal.eastWins;
const even = { atLeast: 40, atMost: 60 };
report(`Equal teams, ${SEEDS} seeds: goals a match`, equal.goals / SEEDS, "", {
  atLeast: 2,
  atMost: 6,
});
report("Decided matches", decided, "");
report("Of those, won by West", (100 * equal.westWins) / decided, "%", even);
report("Of those, won by East", (100 * equal.eastWins) / decided, "%", even);
report("Passes completed", (100 * equal.completedPasses) / equal.passes, "%", {
  atLeast: 60,
  atMost: 90,
});
report("Longest that the ball is untouched", equal.untouchedSeconds, "s", { below: 15 });
report(`Players within ${NEAR_BALL} of the ball, on average`, equal.nearBall / equal.looks, "", {
  atMost: 4,
});
report("Passes a match", equal.passes / SEEDS, "");
report("Shots a match", equal.shots / SEEDS, "");
report("Saves a match", equal.saves / SEEDS, "");
report("Tackles won a match", equal.tackles / SEEDS, "");

let betterWins = 0;
for (const side of ["West", "East"] as const) {
  const season = playSeason(await scene.with(strengthen(scene.data, side)), SEEDS / 2);
  betterWins += side === "West" ? season.westWins : season.eastWins;
}
report(
  "Stats of 70 against 50, half at each end: all matches won",
  (100 * betterWins) / SEEDS,
  "%",
  { atLeast: 70 },
);

function strengthen({ tables }: SceneData, team: string): Partial<SceneData> {
  const teams = tables?.Teams ?? {};
  return {
    tables: { ...tables, Teams: { ...teams, [team]: { ...(teams[team] as object), ...BETTER } } },
  };
}
