import { defineEach, type World } from "tickloom";
import { Cell, Grid } from "tickloom/components/grid";
import { Ghost, Hero, Maze, MazeRules, Mode, Walker } from "tickloom/components/maze";
import { hasCell } from "./cell-set.ts";
import { cellOf, chartOf, homeCells, stepsToHero } from "./chart.ts";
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
export const chooseModes = defineEach({
  name: "chooseModes",
  when: isPlaying,
  components: { ghost: Ghost, walker: Walker, cell: Cell },
  resources: { rules: MazeRules, grid: Grid },
  prepare: (world) => ({
    hero: world.read(world.only(Hero), Cell),
    common: commonMode(world),
    // A flow field leads out of a wall by itself, so a maze with no doors has nothing to look up.
    cutOff: chartOf(world).cutOffBy(
      stepsToHero(world),
      cellOf(world, world.only(Hero)),
      !world.resource(MazeRules).followsFlow,
    ),
    homes: homeCells(world),
  }),
  run({ ghost, walker, cell, rules, grid }, { deltaTime }, { hero, common, cutOff, homes }) {
    const here = (cell.row * grid.width + cell.column) | 0;
    const isDue = walker.restTicks <= DUE;
    if (ghost.mode === "returning") {
      if (!isDue) return;
      for (const home of homes) {
        if (home !== here) continue;
        ghost.mode = "waiting";
        ghost.waitSeconds = rules.recoverSeconds;
      }
      return;
    }
    if (ghost.mode === "waiting" && ghost.waitSeconds > deltaTime / 2) {
      ghost.waitSeconds = Math.max(0, ghost.waitSeconds - deltaTime);
      return;
    }
    const atLarge =
      common === Mode.hunting ? "hunting" : common === Mode.fleeing ? "fleeing" : "scattering";
    const next = hasCell(cutOff, here) ? "leaving" : atLarge;
    const isHunting = ghost.mode === "roaming" || ghost.mode === "retreating";
    const changes = next !== (isHunting ? "hunting" : ghost.mode);
    if (changes) {
      // One that has just come out of a door has no reason to turn round.
      if (ghost.mode !== "leaving") ghost.mayReverse = true;
      ghost.mode = next;
    }
    // No early return for those that are not due: a processor cannot guess which they are.
    const aims = changes || isDue;
    if (aims && next === "scattering") {
      const isLeft = ghost.corner === "topLeft" || ghost.corner === "bottomLeft";
      const isTop = ghost.corner === "topLeft" || ghost.corner === "topRight";
      ghost.targetColumn = isLeft ? 0 : grid.width - 1;
      ghost.targetRow = isTop ? 0 : grid.height - 1;
    }
    if (aims && next !== "scattering") {
      ghost.targetColumn = hero.column;
      ghost.targetRow = hero.row;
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
