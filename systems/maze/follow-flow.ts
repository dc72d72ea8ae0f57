import { defineEach, type World } from "tickloom";
import { Cell, Glide, Grid } from "tickloom/components/grid";
import { Ghost, Hero, MazeRules, Walker } from "tickloom/components/maze";
import { flowField } from "tickloom/systems/grid";
import { chartOf, homeCells, THROUGH_DOORS } from "./chart.ts";
import {
  ALL,
  anyOf,
  bitOf,
  DOWN,
  flowFrom,
  hasSeveral,
  headingOf,
  LEFT,
  RIGHT,
  UP,
} from "./direction-sets.ts";
import { DUE, isPlaying, restAfterStep } from "./keep-time.ts";

/** 512 by 512. `followFlow` takes three numbers for each, of the 1,048,576 that it has room for. */
export const MOST_FLOW_CELLS = 262_144;
/** A target within so many columns and rows of the hero counts as him. */
const NEAR = 8;

const fround = Math.fround;

function isNear(target: number, hero: number): boolean {
  return target >= ((hero - NEAR) | 0) && target <= ((hero + NEAR) | 0);
}

function followsFlow(world: World): boolean {
  return world.resource(MazeRules).followsFlow && isPlaying(world);
}

/**
 * Steps ghosts by two flow fields, to the hero and home. It leaves a few due, for `moveGhosts`: those
 * that are leaving home, at a tunnel, or at a fork on the way to a target of their own.
 */
export const followFlow = defineEach({
  name: "followFlow",
  when: followsFlow,
  components: { ghost: Ghost, walker: Walker, cell: Cell },
  resources: { rules: MazeRules, grid: Grid },
  prepare(world) {
    const { map, streets } = chartOf(world);
    const hero = world.read(world.only(Hero), Cell);
    const homes = homeCells(world).map((at) => ({ column: map.columnOf(at), row: map.rowOf(at) }));
    return {
      hero,
      exits: streets.plainExits,
      toHero: flowField(world, hero),
      toHome: flowField(world, homes, { mover: THROUGH_DOORS }),
      tickRate: world.scene.tickRate,
    };
  },
  run({ ghost, walker, cell, rules, grid }, { random }, { hero, exits, toHero, toHome, tickRate }) {
    const { mode } = ghost;
    // Each `| 0` tells the compiler that a number has 32 bits, so that four fit an instruction.
    const here = (cell.row * grid.width + cell.column) | 0;
    const isOnMap = here >= 0 && here < exits.length;
    if (walker.restTicks > DUE || mode === "waiting" || mode === "leaving" || !isOnMap) return;
    const open = exits[here] | 0;
    if (open === 0) return;
    const ahead = bitOf(walker.heading);
    const behind = ((ahead << 2) | (ahead >> 2)) & ALL;
    let way = ghost.mayReverse ? open : open & ~behind || open;

    if (mode === "returning") way = flowFrom(toHome, here);
    // Most cells are in a corridor, which leaves nothing to decide.
    else if (hasSeveral(way)) {
      const seeks = mode === "hunting" || mode === "scattering";
      if (seeks && !(isNear(ghost.targetColumn, hero.column) && isNear(ghost.targetRow, hero.row)))
        return;
      const downstream = flowFrom(toHero, here);
      let wanted = mode === "roaming" ? ahead : ~downstream;
      if (seeks) wanted = random() < rules.straying ? ALL : downstream;
      way = way & wanted || way;
      if (hasSeveral(way)) way = anyOf(way, random());
    }
    if (way === 0) return;

    cell.column += way === RIGHT ? 1 : way === LEFT ? -1 : 0;
    cell.row += way === DOWN ? 1 : way === UP ? -1 : 0;
    walker.heading = headingOf(way);
    ghost.mayReverse = false;
    // In 32 bits, four to an instruction.
    const ticksIn = (seconds: number) => fround(seconds * tickRate);
    let ticks = mode === "fleeing" ? ticksIn(rules.fleeStep) : ticksIn(rules.ghostStep);
    if (mode === "returning") ticks = ticksIn(rules.returnStep);
    walker.restTicks = restAfterStep(walker.restTicks, fround(ticks / walker.speed));
  },
});

/** Gives a ghost that has stepped until its next step to glide there. */
export const paceGlides = defineEach({
  name: "paceGlides",
  when: followsFlow,
  components: { ghost: Ghost, walker: Walker, cell: Cell, glide: Glide },
  run({ walker, cell, glide }) {
    const hasStepped = cell.column !== glide.toColumn || cell.row !== glide.toRow;
    glide.ticks = hasStepped ? Math.ceil(fround(walker.restTicks - DUE)) : glide.ticks;
  },
});
