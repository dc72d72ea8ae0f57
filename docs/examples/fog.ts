import { defineComponent, definePlugin, defineStatePart, defineSystem } from "tickloom";
import { Position } from "tickloom/components/motion";

const CELL_SIZE = 10;

/** The cells of an endless map that a scout has stood in. */
class ExploredCells {
  cells = new Set<string>();

  explore(x: number, y: number): void {
    this.cells.add(cellAt(x, y));
  }

  has(x: number, y: number): boolean {
    return this.cells.has(cellAt(x, y));
  }
}

function cellAt(x: number, y: number): string {
  return `${Math.floor(x / CELL_SIZE)},${Math.floor(y / CELL_SIZE)}`;
}

export const Explored = defineStatePart({
  name: "Explored",
  create: () => new ExploredCells(),
  save: (explored) => [...explored.cells],
  restore(explored, cells) {
    explored.cells = new Set(cells);
  },
});

export const Scout = defineComponent("Scout");

const explore = defineSystem({
  name: "explore",
  run(world) {
    const explored = world.part(Explored);
    const { x, y } = world.columns(Position);
    for (const id of world.query(Scout, Position)) explored.explore(x[id], y[id]);
  },
});

export const fog = definePlugin({
  name: "fog",
  components: [Scout, Position],
  stateParts: [Explored],
  late: [explore],
});
