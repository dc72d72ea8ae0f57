/** The steps into or out of one cell, as a graph lists them. */
export class Steps {
  count = 0;
  /** The cell at the other end of each. */
  readonly cells: number[] = [];
  /** Each is above 0. */
  readonly costs: number[] = [];

  add(cell: number, cost: number): void {
    this.cells[this.count] = cell;
    this.costs[this.count++] = cost;
  }
}

/** All that a search knows of a map. Cells are numbered from 0, and may have any shape. */
export interface Graph {
  /** Whether every step costs the same, so that a search needs no sorting. */
  readonly isUniform: boolean;
  /** A way may start in a cell that is not open, but never enters one. */
  isOpen(cell: number): boolean;
  /** Adds the steps that leave a cell, in an order that settles ties. */
  stepsFrom(cell: number, steps: Steps): void;
  /** Adds the steps that end on an open cell. They are not those that leave it, if some go one way. */
  stepsInto(cell: number, steps: Steps): void;
  /** Gives a guess at the cost from a cell to `goal`. It never falls by more than a step costs. */
  estimator(goal: number): (cell: number) => number;
}
