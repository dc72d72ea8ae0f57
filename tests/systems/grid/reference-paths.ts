// Cheapest ways worked out from the rows of a map, sharing no code with the plugin.

export const COSTS: Record<string, number> = { "~": 3, "%": 7.5, "=": 0.5 };

export interface Spot {
  column: number;
  row: number;
}

export class Reference {
  readonly cells: Spot[];

  /** "#" stops everyone and "-" only the mover 1. The mover 2 pays nothing for "~". */
  constructor(
    private readonly rows: readonly string[],
    private readonly options: { mover: number; diagonal: boolean },
  ) {
    this.cells = rows.flatMap((line, row) => [...line].map((_, column) => ({ column, row })));
  }

  isOpen({ column, row }: Spot): boolean {
    const thing = this.rows[row]?.[column] ?? "#";
    return thing !== "#" && (thing !== "-" || this.options.mover === 2);
  }

  /** What one step costs, or Infinity if it is not a step. */
  step(from: Spot, to: Spot): number {
    if (!this.isOpen(to)) return Infinity;
    const thing = this.rows[to.row][to.column];
    const cost = thing === "~" && this.options.mover === 2 ? 1 : (COSTS[thing] ?? 1);
    const here = this.rows[from.row][from.column];
    if (["<>", "><"].includes(here + thing)) return cost;
    if (this.#isPlain(from, to)) return cost;
    const sides = [
      { column: from.column, row: to.row },
      { column: to.column, row: from.row },
    ];
    const isClear = sides.every((side) => this.#isPlain(from, side) && this.#isPlain(side, to));
    return this.options.diagonal && isClear ? cost * Math.SQRT2 : Infinity;
  }

  /** By cell, the cost to the cheapest goal: tries every step until nothing improves. */
  costsTo(goals: readonly Spot[]): number[] {
    const { cells } = this;
    const costs = cells.map((cell) =>
      this.isOpen(cell) && goals.some((goal) => isSame(goal, cell)) ? 0 : Infinity,
    );
    const steps = cells.flatMap((from, a) =>
      cells.map((to, b) => ({ a, b, cost: this.step(from, to) })),
    );
    const legal = steps.filter(({ cost }) => cost < Infinity);
    for (let round = 0; round < cells.length; round++) {
      for (const { a, b, cost } of legal) costs[a] = Math.min(costs[a], costs[b] + cost);
    }
    return costs;
  }

  /** A step next door, which no tunnel diverts. */
  #isPlain(from: Spot, to: Spot): boolean {
    const across = to.column - from.column;
    const diverted = { "<": -1, ">": 1 }[this.rows[from.row][from.column]];
    return (
      Math.abs(across) + Math.abs(to.row - from.row) === 1 && across !== diverted && this.isOpen(to)
    );
  }
}

export function isSame(a: Spot, b: Spot): boolean {
  return a.column === b.column && a.row === b.row;
}
