import { defineCache, type Scene, type World } from "tickloom";
import { Cell } from "tickloom/components/grid";
import { Hero } from "tickloom/components/maze";
import { type GridMap, gridOf, UNREACHABLE } from "tickloom/systems/grid";
import { cellSet } from "./cell-set.ts";
import { type Route, sharedWays, type Ways } from "./ways.ts";

/** The name of the spawn points that eaten ghosts return to. */
export const HOME = "home";
/** The kind of mover that a door lets through: a ghost on its way out or home. */
export const THROUGH_DOORS = 2;
const WALKER = 1;

interface CutOff {
  readonly goal: number;
  readonly steps: Readonly<Int32Array>;
  readonly withWalls: boolean;
  readonly cells: Int32Array;
}

/** The maze as its walkers know it. It lasts until a wall or a tunnel changes. */
export class Chart {
  readonly version: number;
  /** Where the hero can go, and so the ghosts that are after him. */
  readonly streets: Ways;
  readonly throughDoors: Ways;
  #homes = "";
  #routeHome: Route | undefined;
  #cutOff: CutOff | undefined;

  constructor(
    readonly map: GridMap,
    scene: Scene,
  ) {
    this.version = map.version;
    this.streets = sharedWays(scene, map, WALKER);
    this.throughDoors = sharedWays(scene, map, THROUGH_DOORS);
  }

  /** The cells that have no way in the distance field of `goal`, with or without solid walls. */
  cutOffBy(steps: Readonly<Int32Array>, goal: number, withWalls: boolean): Int32Array {
    const kept = this.#cutOff;
    if (kept?.withWalls === withWalls) {
      // Two goals that lead to each other are reached from the same cells.
      const areJoined = kept.steps[goal] < UNREACHABLE && steps[kept.goal] < UNREACHABLE;
      if (areJoined || kept.steps === steps) return kept.cells;
    }
    const { isOpen } = this.throughDoors;
    const isCutOff = (cell: number) =>
      steps[cell] === UNREACHABLE && (withWalls || isOpen[cell] === 1);
    this.#cutOff = { goal, steps, withWalls, cells: cellSet(steps.length, isCutOff) };
    return this.#cutOff.cells;
  }

  /** To the nearest of these cells. */
  routeHome(homes: readonly number[]): Route {
    if (!this.#routeHome || this.#homes !== String(homes)) {
      this.#homes = String(homes);
      this.#routeHome = this.throughDoors.routeToAny(homes);
    }
    return this.#routeHome;
  }
}

const current = defineCache("maze chart", (): { chart?: Chart } => ({}));

export function chartOf(world: World): Chart {
  const cached = world.cache(current);
  const map = gridOf(world);
  if (cached.chart?.map !== map || cached.chart.version !== map.version) {
    cached.chart = new Chart(map, world.scene);
  }
  return cached.chart;
}

/** The index of an entity's cell. */
export function cellOf(world: World, id: number): number {
  const { column, row } = world.columns(Cell);
  return gridOf(world).indexOf(column[id], row[id]);
}

export function homeCells(world: World): number[] {
  return gridOf(world)
    .spawnPoints(HOME)
    .map((point) => cellOf(world, point));
}

/** By cell, the steps to the hero along the streets. Behind a door they are `UNREACHABLE`. */
export function stepsToHero(world: World): Readonly<Int32Array> {
  const { column, row } = world.columns(Cell);
  const hero = world.only(Hero);
  return gridOf(world).distancesTo(column[hero], row[hero]).steps;
}
