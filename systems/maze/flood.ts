import { NO_CELL, UNREACHABLE } from "tickloom/systems/grid";
import { stepOf, type Ways } from "./ways.ts";

type CellTest = (cell: number, steps: number) => boolean;

/** A breadth-first search outwards. The grid's fields measure the way to a cell, not from it. */
export class Flood {
  /** By cell, the steps from the nearest source. */
  readonly steps: Int32Array;
  /** By cell, the direction in which the way there leaves its source. */
  readonly firstWay: Uint8Array;
  /** The cells reached, nearest first. */
  readonly cells: number[] = [];

  constructor(private readonly ways: Ways) {
    this.steps = new Int32Array(ways.exits.length).fill(UNREACHABLE);
    this.firstWay = new Uint8Array(ways.exits.length);
  }

  from(cell: number): this {
    if (this.steps[cell] !== 0) this.cells.push(cell);
    this.steps[cell] = 0;
    return this;
  }

  /** `admits` says whether a cell may be entered after so many steps, and `ends` whether to stop in it. */
  spread(admits: CellTest = () => true, ends: CellTest = () => false): this {
    const { steps, firstWay, cells } = this;
    for (const cell of cells) {
      for (let direction = 0; direction < 4; direction++) {
        const next = this.ways.ends[stepOf(cell, direction)];
        if (next === NO_CELL || steps[next] !== UNREACHABLE) continue;
        if (!admits(next, steps[cell] + 1)) continue;
        steps[next] = steps[cell] + 1;
        firstWay[next] = steps[cell] === 0 ? direction : firstWay[cell];
        cells.push(next);
        if (ends(next, steps[next])) return this;
      }
    }
    return this;
  }
}
