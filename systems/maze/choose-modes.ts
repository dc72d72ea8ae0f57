import { defineSystem, type World } from "tickloom";
import { Cell, Grid } from "tickloom/components/grid";
import { Corner, Ghost, Hero, Maze, MazeRules, Mode, Walker } from "tickloom/components/maze";
import { UNREACHABLE } from "tickloom/systems/grid";
import { homeCells, stepsToHero } from "./chart.ts";
import { DUE, isPlaying } from "./keep-time.ts";

/** Whether it is the ghost's personality that says where it goes. */
export function isOnTheHunt(mode: number): boolean {
  return mode >= Mode.hunting;
}

/** A ghost that has been eaten, or has yet to set out, neither harms nor can be eaten. */
export function isAtLarge(mode: number): boolean {
  return mode !== Mode.waiting && mode !== Mode.returning;
}

/** Gives each ghost its mode, and the target that goes with it. */
export const chooseModes = defineSystem({
  name: "chooseModes",
  when: isPlaying,
  run(world) {
    const { width, height } = world.resource(Grid);
    const { column, row } = world.columns(Cell);
    const { restTicks } = world.columns(Walker);
    const { mode, mayReverse, waitSeconds, corner, targetColumn, targetRow } = world.columns(Ghost);
    const { recoverSeconds } = world.resource(MazeRules);
    const { deltaTime } = world;
    const hero = world.only(Hero);
    const common = commonMode(world);
    const steps = stepsToHero(world);
    let homes: Set<number> | undefined;
    const ids = world.query(Ghost, Walker, Cell);
    for (let index = 0; index < ids.length; index++) {
      const id = ids[index];
      const cell = row[id] * width + column[id];
      const isDue = restTicks[id] <= DUE;
      if (mode[id] === Mode.returning) {
        if (!isDue) continue;
        homes ??= new Set(homeCells(world));
        if (!homes.has(cell)) continue;
        mode[id] = Mode.waiting;
        waitSeconds[id] = recoverSeconds;
        continue;
      }
      if (mode[id] === Mode.waiting && waitSeconds[id] > deltaTime / 2) {
        waitSeconds[id] = Math.max(0, waitSeconds[id] - deltaTime);
        continue;
      }
      const next = steps[cell] === UNREACHABLE ? Mode.leaving : common;
      if (next !== (isOnTheHunt(mode[id]) ? Mode.hunting : mode[id])) {
        // One that has just come out of a door has no reason to turn round.
        if (mode[id] !== Mode.leaving) mayReverse[id] = 1;
        mode[id] = next;
      } else if (!isDue) continue;
      if (next === Mode.scattering) {
        const isLeft = corner[id] === Corner.topLeft || corner[id] === Corner.bottomLeft;
        const isTop = corner[id] === Corner.topLeft || corner[id] === Corner.topRight;
        targetColumn[id] = isLeft ? 0 : width - 1;
        targetRow[id] = isTop ? 0 : height - 1;
      } else {
        targetColumn[id] = column[hero];
        targetRow[id] = row[hero];
      }
    }
  },
});

function commonMode(world: World): number {
  const { state, roundTicks } = world.resource(Maze);
  if (state === "Chase") return Mode.fleeing;
  const { scatterSeconds, huntSeconds } = world.resource(MazeRules);
  const scatterTicks = world.ticksIn(scatterSeconds);
  const round = Math.max(1, scatterTicks + world.ticksIn(huntSeconds));
  return Math.max(0, roundTicks - 1) % round < scatterTicks ? Mode.scattering : Mode.hunting;
}
