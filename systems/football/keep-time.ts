import { Not, type World, watch } from "tickloom";
import { Finished, FullTime, Match, Side } from "tickloom/components/football";
import { forEachMatch, games, slotOf } from "./game.ts";

export const keepTime = forEachMatch("keepTime", ({ state, statistics, rules, world }, match) => {
  state.ticksPlayed[match]++;
  state.ticksSinceTouch[match]++;
  statistics.possessionTicks[slotOf(match, state.possession[match])]++;
  if (state.ticksPlayed[match] < Math.round(rules.seconds[match] * world.scene.tickRate)) return;
  const west = state.goals[slotOf(match, Side.west)];
  const east = state.goals[slotOf(match, Side.east)];
  world.emit(FullTime, { match, west, east });
});

/** The last match to finish ends the run, with the results of all as its outcome. */
export const stopAtFullTime = watch(FullTime, function stopAtFullTime(world, { match }) {
  world.add(match, Finished);
  const { stopsTheRun } = world.cache(games).rules;
  const isAwaited = (id: number) => stopsTheRun[id] === 1;
  if (isAwaited(match) && !world.query(Match, Not(Finished)).some(isAwaited))
    world.stop(results(world));
});

function results(world: World) {
  const totals = { westGoals: 0, eastGoals: 0, westWins: 0, eastWins: 0, draws: 0 };
  for (const match of world.query(Match, Finished)) {
    const [west, east] = world.read(match, Match).goals;
    totals.westGoals += west;
    totals.eastGoals += east;
    if (west === east) totals.draws++;
    else totals[west > east ? "westWins" : "eastWins"]++;
  }
  return totals;
}
