import { type Changes, defineCache, type World } from "tickloom";
import { Cell, Grid, StepCost } from "tickloom/components/grid";
import { FieldCache } from "../field-cache.ts";
import { latticeOf } from "../geometry.ts";
import { type GridMap, gridOf, WALKER } from "../grid-map.ts";
import type { FlowField } from "./flow-field.ts";
import type { Graph } from "./graph.ts";
import { GridGraph } from "./grid-graph.ts";
import { Search } from "./search.ts";
import { type CostLayer, EVEN, StepCosts } from "./step-costs.ts";

/** Who is to walk a path, and how. */
export interface PathOptions {
  /** The kind of mover, as in `Wall.blocks`. The default is 1. */
  readonly mover?: number;
  /** Allows diagonal steps, though none past a wall's corner. Each costs √2 times a straight one. Hexagons have none. */
  readonly diagonal?: boolean;
}

/** A flow field's `cost` and `next`. */
const BYTES_PER_CELL = 12;

/** What finding paths keeps for one map. Nothing in it changes an answer. */
export class Navigator {
  readonly search: Search;
  /** Absent from a scene without the "step-costs" plugin. */
  readonly #costs: StepCosts | undefined;
  readonly #flows: FieldCache<Pick<FlowField, "cost" | "next">>;
  #refreshes = -1;

  constructor(
    private readonly world: World,
    readonly map: GridMap,
    private readonly changes: Changes | undefined,
  ) {
    const cells = map.width * map.height;
    this.search = new Search(cells);
    this.#costs = changes && new StepCosts(world, map);
    this.#flows = new FieldCache(cells * BYTES_PER_CELL);
  }

  /** The map as it is now or, with `closed`, as it would be with a wall there. */
  graph({ mover = WALKER, diagonal = false }: PathOptions, closed?: number): Graph {
    return new GridGraph(this.map.terrain, this.#costsFor(mover), mover, diagonal, closed);
  }

  flowTo(goals: readonly number[], options: PathOptions): FlowField {
    const graph = this.graph(options);
    const key = `${options.mover ?? WALKER} ${options.diagonal ?? false} ${goals}`;
    const version = this.map.version + (this.#costs?.version ?? 0);
    const { cost, next } = this.#flows.get(version, key, () => {
      const { cost, parent } = this.search.backward(graph, goals);
      return { cost, next: parent };
    });
    const { width, height } = this.map;
    return { next, cost, width, height, lattice: latticeOf(this.world.resource(Grid)) };
  }

  #costsFor(mover: number): CostLayer {
    const { changes, map } = this;
    if (!changes || !this.#costs) return EVEN;
    if (this.#refreshes !== map.refreshes) changes.reset();
    this.#refreshes = map.refreshes;
    if (changes.pending) changes.catchUp(this.#costs);
    return this.#costs.layerFor(mover);
  }
}

const current = /* @__PURE__ */ defineCache(
  "paths",
  (world): { changes?: Changes; navigator?: Navigator } =>
    world.scene.catalogue.components.get(StepCost.name) === StepCost
      ? { changes: world.track(Cell, StepCost) }
      : {},
  { survivesRewind: true },
);

export function navigatorOf(world: World): Navigator {
  const cached = world.cache(current);
  const map = gridOf(world);
  if (cached.navigator?.map !== map) cached.navigator = new Navigator(world, map, cached.changes);
  return cached.navigator;
}
