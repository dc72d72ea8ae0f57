import { defineSystem, type Random } from "tickloom";
import { Cell, Glide, Grid } from "tickloom/components/grid";
import { Ghost, MazeRules, Mode, Walker } from "tickloom/components/maze";
import { isAtLarge } from "./choose-modes.ts";
import { DUE, dueAmong, isPlaying, restAfterStep } from "./keep-time.ts";
import { Pathfinder } from "./pathfinder.ts";
import { Traffic } from "./traffic.ts";
import { includes, stepOf } from "./ways.ts";

export const moveGhosts = defineSystem({
  name: "moveGhosts",
  when: isPlaying,
  run(world) {
    const { width } = world.resource(Grid);
    const { ghostStep, fleeStep, returnStep, followsFlow } = world.resource(MazeRules);
    const { tickRate } = world.scene;
    const { column, row } = world.columns(Cell);
    const { heading, speed, restTicks } = world.columns(Walker);
    const { mode, mayReverse } = world.columns(Ghost);
    const glideTicks = world.columns(Glide).ticks;
    let pathfinder: Pathfinder | undefined;
    let traffic: Traffic | undefined;
    const ids = dueAmong(world, world.ranges(Ghost, Walker, Cell));
    for (let index = 0; index < ids.length; index++) {
      const id = ids[index];
      if (mode[id] === Mode.waiting) continue;
      pathfinder ??= new Pathfinder(world);
      if (!followsFlow) traffic ??= new Traffic(world);
      const cell = row[id] * width + column[id];
      const choices = pathfinder.choicesOf(id, cell, heading[id]);
      if (choices === 0) continue;

      const joinsTraffic = isAtLarge(mode[id]);
      if (joinsTraffic) traffic?.add(cell, heading[id], -1);
      const direction =
        mode[id] === Mode.roaming
          ? roamingWay(choices, heading[id], world.random)
          : cheapestWay(choices, id, cell, pathfinder, joinsTraffic ? traffic : undefined);
      const next = pathfinder.waysOf(id).ends[stepOf(cell, direction)];
      if (joinsTraffic) traffic?.add(next, direction, 1);
      column[id] = next % width;
      row[id] = Math.floor(next / width);
      heading[id] = direction;
      mayReverse[id] = 0;

      let seconds = mode[id] === Mode.fleeing ? fleeStep : ghostStep;
      if (mode[id] === Mode.returning) seconds = returnStep;
      restTicks[id] = restAfterStep(restTicks[id], (seconds * tickRate) / speed[id]);
      glideTicks[id] = Math.ceil(restTicks[id] - DUE);
    }
  },
});

function roamingWay(choices: number, heading: number, random: Random): number {
  let direction = heading;
  while (!includes(choices, direction)) direction = random.integer(0, 3);
  return direction;
}

/** Along the ghost's route or, if it has none, away from the hero. */
function cheapestWay(
  choices: number,
  ghost: number,
  cell: number,
  pathfinder: Pathfinder,
  traffic: Traffic | undefined,
): number {
  let best = 31 - Math.clz32(choices);
  if (choices === 1 << best) return best;
  const ways = pathfinder.waysOf(ghost);
  const route = pathfinder.routeOf(ghost);
  let least = Infinity;
  for (let direction = 0; direction < 4; direction++) {
    if (!includes(choices, direction)) continue;
    const step = stepOf(cell, direction);
    const toll = traffic?.toll(ways, route, cell, direction) ?? 0;
    // On the run, company only settles a tie: it must not drive a ghost at the hero.
    const cost = route
      ? route[step] + toll
      : toll / (toll + 1) - pathfinder.stepsToHero[ways.ends[step]];
    if (cost >= least) continue;
    best = direction;
    least = cost;
  }
  return best;
}
