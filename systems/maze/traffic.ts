import type { Scene, World } from "tickloom";
import { Cell, Grid } from "tickloom/components/grid";
import { Ghost, MazeRules, Walker } from "tickloom/components/maze";
import { isAtLarge } from "./choose-modes.ts";
import { type Route, shortestWay, stepOf, type Ways } from "./ways.ts";

/** Each use fills it anew, so a scene's worlds share it. */
const scratch = new WeakMap<Scene, Int32Array>();

/** How many ghosts are in each cell with each heading, so that others can go another way. */
export class Traffic {
  readonly #counts: Int32Array;
  readonly #detour: number;
  readonly #sight: number;

  constructor(world: World) {
    const { width, height } = world.resource(Grid);
    const kept = scratch.get(world.scene);
    const steps = width * height * 4;
    const counts = kept?.length === steps ? kept.fill(0) : new Int32Array(steps);
    scratch.set(world.scene, counts);
    const { column, row } = world.columns(Cell);
    const { heading } = world.columns(Walker);
    const { mode } = world.columns(Ghost);
    const ids = world.query(Ghost, Walker, Cell);
    for (let index = 0; index < ids.length; index++) {
      const id = ids[index];
      if (isAtLarge(mode[id])) counts[stepOf(row[id] * width + column[id], heading[id])]++;
    }
    this.#counts = counts;
    ({ detour: this.#detour, crowdSight: this.#sight } = world.resource(MazeRules));
  }

  add(cell: number, heading: number, ghosts: number): void {
    this.#counts[stepOf(cell, heading)] += ghosts;
  }

  /** What the ghosts ahead add to the length of a way. Without a route, only its first cell counts. */
  toll(ways: Ways, route: Route | undefined, from: number, way: number): number {
    let ghosts = 0;
    let cell = from;
    let direction = way;
    for (let seen = 0; seen < this.#sight && direction >= 0; seen++) {
      const step = stepOf(cell, direction);
      cell = ways.ends[step];
      ghosts += this.#counts[stepOf(cell, direction)];
      if (!route || route[step] === 1) break;
      direction = shortestWay(route, cell, ways.onward(cell, direction));
    }
    return ghosts * this.#detour;
  }
}
