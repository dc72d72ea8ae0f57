import { defineEach, type World } from "tickloom";
import { Cell, Direction, Glide, Grid } from "tickloom/components/grid";
import { Ambusher, Ghost, Hero, MazeRules, Walker } from "tickloom/components/maze";
import { COLUMN_STEP, flowField, NO_CELL, opposite, ROW_STEP } from "tickloom/systems/grid";
import { chartOf, homeCells, THROUGH_DOORS } from "./chart.ts";
import { DUE, isPlaying, restAfterStep } from "./keep-time.ts";
import { Pathfinder } from "./pathfinder.ts";

/** `followFlow` takes four numbers for each cell, and a compiled system has room for 1,048,576. */
export const MOST_FLOW_CELLS = 262_144;

const HEADINGS = ["up", "right", "down", "left"] as const;

function followsFlow(world: World): boolean {
  return world.resource(MazeRules).followsFlow && isPlaying(world);
}

/**
 * Steps the ghosts that a shared flow field can lead. It leaves the few others due, for `moveGhosts`:
 * those that are leaving home, at a tunnel, or making for a cell of their own.
 */
export const followFlow = defineEach({
  name: "followFlow",
  when: followsFlow,
  components: { ghost: Ghost, walker: Walker, cell: Cell },
  resources: { rules: MazeRules, grid: Grid },
  prepare(world) {
    const { map, streets } = chartOf(world);
    const cellAt = (index: number) => ({ column: map.columnOf(index), row: map.rowOf(index) });
    const hero = world.read(world.only(Hero), Cell);
    const ambush = ambushOf(world);
    const aside = cellAt(new Pathfinder(world).goalFor(ambush.column, ambush.row));
    return {
      exits: streets.plainExits,
      hero: { ...hero, next: flowField(world, hero).next },
      ambush: { ...ambush, next: flowField(world, aside).next },
      home: flowField(world, homeCells(world).map(cellAt), { mover: THROUGH_DOORS }),
      tickRate: world.scene.tickRate,
    };
  },
  run({ ghost, walker, cell, rules, grid }, { random }, { exits, hero, ambush, home, tickRate }) {
    const { mode } = ghost;
    if (walker.restTicks > DUE || mode === "waiting" || mode === "leaving") return;
    const here = cell.row * grid.width + cell.column;
    const open = here >= 0 && here < exits.length ? exits[here] : 0;
    if (open === 0) return;
    const seeks = mode === "hunting" || mode === "scattering";
    const isBoundFor = (target: { column: number; row: number }) =>
      ghost.targetColumn === target.column && ghost.targetRow === target.row;

    let next = NO_CELL;
    if (mode === "returning") next = home.next[here];
    else if (!seeks || isBoundFor(hero)) next = hero.next[here];
    else if (isBoundFor(ambush)) next = ambush.next[here];
    if (next === NO_CELL) return;

    const downstream = wayTo(next - here, grid.width);
    const heading = Direction[walker.heading];
    const onward = ghost.mayReverse ? open : open & ~(1 << opposite(heading)) || open;
    let wanted = onward & ~downstream;
    if (mode === "roaming") wanted = onward & (1 << heading);
    else if (mode === "returning") wanted = downstream;
    else if (seeks && random() >= rules.straying) wanted = onward & downstream;
    const direction = anyOf(wanted || onward, random());

    cell.column += COLUMN_STEP[direction];
    cell.row += ROW_STEP[direction];
    walker.heading = HEADINGS[direction];
    ghost.mayReverse = false;
    let seconds = mode === "fleeing" ? rules.fleeStep : rules.ghostStep;
    if (mode === "returning") seconds = rules.returnStep;
    walker.restTicks = restAfterStep(walker.restTicks, (seconds * tickRate) / walker.speed);
  },
});

/** Gives a ghost that has stepped until its next step to glide there. */
export const paceGlides = defineEach({
  name: "paceGlides",
  when: followsFlow,
  components: { ghost: Ghost, walker: Walker, cell: Cell, glide: Glide },
  run({ walker, cell, glide }) {
    if (cell.column === glide.toColumn && cell.row === glide.toRow) return;
    glide.ticks = Math.ceil(walker.restTicks - DUE);
  },
});

/** Where the first ambusher makes for. A horde's all look equally far ahead, and so share it. */
function ambushOf(world: World): { column: number; row: number } {
  const hero = world.only(Hero);
  const { column, row } = world.read(hero, Cell);
  const { width, height } = world.resource(Grid);
  const heading = world.columns(Walker).heading[hero];
  const first = world.query(Ambusher)[0];
  const cells = first ? world.columns(Ambusher).cellsAhead[first] : 0;
  return {
    column: Math.max(0, Math.min(width - 1, column + cells * COLUMN_STEP[heading])),
    row: Math.max(0, Math.min(height - 1, row + cells * ROW_STEP[heading])),
  };
}

/** As a set of directions, a bit for each: the one that adds `stride` to a cell's index, if any. */
function wayTo(stride: number, width: number): number {
  if (stride === -width) return 1 << Direction.up;
  if (stride === width) return 1 << Direction.down;
  if (stride === 1) return 1 << Direction.right;
  return stride === -1 ? 1 << Direction.left : 0;
}

/** By a set of directions, twelve of them, each as often as the others. */
const DRAWS = Array.from({ length: 16 }, (_, set) => {
  const directions = [0, 1, 2, 3].filter((direction) => set & (1 << direction));
  return Array.from({ length: 12 }, (_, draw) => directions[draw % directions.length] ?? 0);
});

function anyOf(directions: number, chance: number): number {
  return DRAWS[directions][Math.floor(chance * 12)];
}
