import { NO_CELL } from "../occupancy.ts";
import { type Graph, Steps } from "./graph.ts";
import { Heap } from "./heap.ts";

/** The cheapest ways between some cells and all that a search reached, by cell. */
export interface Tree {
  /** `Infinity` where it did not reach. */
  readonly cost: Float64Array;
  /** The cell one step nearer to where it began. There it is the cell itself, and elsewhere `NO_CELL`. */
  readonly parent: Int32Array;
}

/** Searches graphs of one size, and keeps its working space from one search to the next. */
export class Search {
  readonly #steps = new Steps();
  readonly #heap = new Heap();
  readonly #queue: Int32Array;
  readonly #isSettled: Uint8Array;
  /** What `forward` last found. Clearing only the cells that it reached keeps a short path cheap. */
  #last: (Tree & { readonly reached: number[] }) | undefined;

  constructor(private readonly cellCount: number) {
    this.#queue = new Int32Array(cellCount);
    this.#isSettled = new Uint8Array(cellCount);
  }

  /**
   * A*, which stops at `goal`. If it cannot get there, or that is `NO_CELL`, it reaches all that it
   * can. The result lasts until the next call.
   */
  forward(graph: Graph, start: number, goal: number): Tree & { readonly reached: number[] } {
    this.#last ??= { ...this.#emptyTree(), reached: [] };
    const { cost, parent, reached } = this.#last;
    const [steps, heap, isSettled] = [this.#steps, this.#heap, this.#isSettled];
    for (const cell of reached) {
      cost[cell] = Infinity;
      parent[cell] = NO_CELL;
    }
    reached.length = heap.size = 0;
    const estimate = goal === NO_CELL ? () => 0 : graph.estimator(goal);
    cost[start] = 0;
    parent[start] = start;
    reached.push(start);
    heap.push(start, 0);
    while (heap.size > 0) {
      const cell = heap.pop();
      if (cell === goal) break;
      if (isSettled[cell]) continue;
      isSettled[cell] = 1;
      steps.count = 0;
      graph.stepsFrom(cell, steps);
      for (let index = 0; index < steps.count; index++) {
        const next = steps.cells[index];
        const total = cost[cell] + steps.costs[index];
        if (total >= cost[next] || isSettled[next]) continue;
        if (parent[next] === NO_CELL) reached.push(next);
        cost[next] = total;
        parent[next] = cell;
        heap.push(next, total + estimate(next));
      }
    }
    for (const cell of reached) isSettled[cell] = 0;
    return this.#last;
  }

  /** From every cell to the cheapest of `goals`: Dijkstra's search, or breadth first if that will do. */
  backward(graph: Graph, goals: readonly number[]): Tree {
    const { cost, parent } = this.#emptyTree();
    const [steps, heap, queue, isSettled] = [this.#steps, this.#heap, this.#queue, this.#isSettled];
    const { isUniform } = graph;
    let head = 0;
    let end = 0;
    heap.size = 0;
    for (const goal of goals) {
      if (cost[goal] === 0 || !graph.isOpen(goal)) continue;
      cost[goal] = 0;
      parent[goal] = queue[end++] = goal;
    }
    while (head < end || heap.size > 0) {
      const cell = head < end ? queue[head++] : heap.pop();
      if (isSettled[cell]) continue;
      isSettled[cell] = 1;
      steps.count = 0;
      graph.stepsInto(cell, steps);
      for (let index = 0; index < steps.count; index++) {
        const from = steps.cells[index];
        const total = cost[cell] + steps.costs[index];
        if (total >= cost[from]) continue;
        cost[from] = total;
        parent[from] = cell;
        if (!graph.isOpen(from)) continue;
        if (isUniform) queue[end++] = from;
        else heap.push(from, total);
      }
    }
    isSettled.fill(0);
    return { cost, parent };
  }

  #emptyTree(): Tree {
    return {
      cost: new Float64Array(this.cellCount).fill(Infinity),
      parent: new Int32Array(this.cellCount).fill(NO_CELL),
    };
  }
}
