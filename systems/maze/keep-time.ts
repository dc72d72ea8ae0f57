import { defineCache, defineEach, defineSystem, type IdRange, type World } from "tickloom";
import { Cell, Grid } from "tickloom/components/grid";
import { Hero, Level, Maze, MazeRules, Walker } from "tickloom/components/maze";

/**
 * A timer counts as run out below a thousandth, so that rounding cannot cost a step a whole tick.
 * This is the 32-bit number just under that, which compiled code compares with four timers at once.
 */
export const DUE = Math.fround(0.000_999_999_93);

export function isDecided(world: World): boolean {
  const { state } = world.resource(Maze);
  return state === "Win" || state === "GameOver";
}

/** Whether anybody moves in this tick. */
export function isPlaying(world: World): boolean {
  return (
    world.resource(Maze).heldTicks === 0 && !world.resource(Level).showsTitle && !isDecided(world)
  );
}

/** Whether the chase is near its end. */
export function isBlinking(world: World): boolean {
  const { state, chaseTicks } = world.resource(Maze);
  return state === "Chase" && chaseTicks <= world.ticksIn(world.resource(MazeRules).blinkSeconds);
}

/** A walker's `restTicks` once it has stepped, at a pace of `stepTicks`. */
export function restAfterStep(restTicks: number, stepTicks: number): number {
  return restTicks + Math.max(1, stepTicks);
}

const dueIds = defineCache("due walkers", (world) => new Uint32Array(world.idLimit), {
  survivesRewind: true,
});

/**
 * The ids in `ranges` that may step in this tick, in a list that the next call reuses. A processor
 * cannot guess which they are, so it marks 32 at a time with no branch, and then lists those.
 */
export function dueAmong(world: World, ranges: readonly IdRange[]): Uint32Array {
  const { restTicks } = world.columns(Walker);
  const due = world.cache(dueIds);
  const limit = DUE;
  let count = 0;
  for (const { start, end } of ranges) {
    for (let first = start; first < end; first += 32) {
      let bits = 0;
      for (let id = Math.min(first + 32, end) - 1; id >= first; id--) {
        bits = (bits << 1) | +(restTicks[id] <= limit);
      }
      for (; bits !== 0; bits &= bits - 1) due[count++] = first + 31 - Math.clz32(bits & -bits);
    }
  }
  return due.subarray(0, count);
}

export const keepTime = defineSystem({
  name: "keepTime",
  when: (world) => !world.resource(Level).showsTitle,
  run(world) {
    const maze = world.resource(Maze);
    if (maze.heldTicks > 0) maze.heldTicks--;
    if (!isPlaying(world)) return;
    if (maze.chaseTicks > 0) maze.chaseTicks--;
    else maze.roundTicks++;
    maze.state = maze.chaseTicks > 0 ? "Chase" : "Running";

    const { safeTicks } = world.columns(Hero);
    const hero = world.only(Hero);
    if (safeTicks[hero] > 0) safeTicks[hero]--;
  },
});

export const countDownSteps = defineEach({
  name: "countDownSteps",
  when: isPlaying,
  components: { walker: Walker, cell: Cell },
  resources: { grid: Grid },
  run({ walker, cell, grid }) {
    // One that stood still though it was due saves up no time.
    walker.restTicks = walker.restTicks > DUE ? walker.restTicks - 1 : 0;
    walker.cameFrom = cell.row * grid.width + cell.column;
  },
});
