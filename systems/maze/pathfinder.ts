import type { World } from "tickloom";
import { Ghost, Hero, Mode, Walker } from "tickloom/components/maze";
import { UNREACHABLE } from "tickloom/systems/grid";
import { type Chart, cellOf, chartOf, homeCells, stepsToHero } from "./chart.ts";
import { type Route, shortestWay, stepOf, type Ways } from "./ways.ts";

/** Tells ghosts their routes. It lasts for one system, in which neither walls nor hero move. */
export class Pathfinder {
  readonly stepsToHero: Readonly<Int32Array>;
  readonly #chart: Chart;
  readonly #ghosts;
  readonly #heroCell: number;
  /** By the cell asked for, the one that stands for it. */
  readonly #goals = new Map<number, number>();
  #routeHome: Route | undefined;

  constructor(private readonly world: World) {
    this.stepsToHero = stepsToHero(world);
    this.#chart = chartOf(world);
    this.#ghosts = world.columns(Ghost);
    this.#heroCell = cellOf(world, world.only(Hero));
  }

  waysOf(ghost: number): Ways {
    const mode = this.#ghosts.mode[ghost];
    const passesDoors = mode === Mode.leaving || mode === Mode.returning;
    return passesDoors ? this.#chart.throughDoors : this.#chart.streets;
  }

  /** A bit for each direction that the ghost may take from its cell. */
  choicesOf(ghost: number, cell: number, heading: number): number {
    const ways = this.waysOf(ghost);
    return this.#ghosts.mayReverse[ghost] ? ways.exits[cell] : ways.onward(cell, heading);
  }

  /** Undefined in a mode that has no target. */
  routeOf(ghost: number): Route | undefined {
    switch (this.#ghosts.mode[ghost]) {
      case Mode.hunting:
      case Mode.scattering:
        return this.#chart.streets.routeTo(this.#goalOf(ghost));
      case Mode.leaving:
        return this.#chart.throughDoors.routeTo(this.#heroCell);
      case Mode.returning:
        this.#routeHome ??= this.#chart.routeHome(homeCells(this.world));
        return this.#routeHome;
      default:
        return undefined;
    }
  }

  /** The open cell nearest to its target or, if that is walled off, the hero's. */
  #goalOf(ghost: number): number {
    const { map } = this.#chart;
    const column = this.#ghosts.targetColumn[ghost];
    const row = this.#ghosts.targetRow[ghost];
    const target = row * map.width + column;
    if (this.stepsToHero[target] < UNREACHABLE) return target;
    let goal = this.#goals.get(target);
    if (goal === undefined) {
      const open = map.nearestOpen(column, row);
      goal = open ? map.indexOf(open.column, open.row) : this.#heroCell;
      if (this.stepsToHero[goal] === UNREACHABLE) goal = this.#heroCell;
      this.#goals.set(target, goal);
    }
    return goal;
  }
}

/** The indices of the cells on a ghost's shortest way to its target; none if it has no target. */
export function pathOf(world: World, ghost: number): number[] {
  const pathfinder = new Pathfinder(world);
  const route = pathfinder.routeOf(ghost);
  if (!route) return [];
  const ways = pathfinder.waysOf(ghost);
  const path: number[] = [];
  let cell = cellOf(world, ghost);
  const heading = world.columns(Walker).heading[ghost];
  let direction = shortestWay(route, cell, pathfinder.choicesOf(ghost, cell, heading));
  while (direction >= 0) {
    const step = stepOf(cell, direction);
    cell = ways.ends[step];
    path.push(cell);
    direction = route[step] === 1 ? -1 : shortestWay(route, cell, ways.onward(cell, direction));
  }
  return path;
}
