import type { Component } from "../../ecs/definitions.ts";
import type { World } from "../../runtime/world.ts";
import type { Neighbour, NeighbourOptions } from "../each.ts";
import { COLUMNS_IN_REACH, columnAt, NOWHERE, rowAt, scaleFor } from "./cells.ts";
import { othersIn, radiusIn } from "./options.ts";

/** For a system that has not been compiled: gives any entity's neighbours, as the world is now. */
export function findNeighbours(
  world: World,
  options: NeighbourOptions,
  read: (component: Component, id: number) => object,
): (id: number) => Iterator<Neighbour> {
  const within = radiusIn(world, options);
  const scale = scaleFor(within);
  const [x, y] = ["x", "y"].map((key) => world.state.store(options.at).column(key).data);
  const cellOf = (id: number) => {
    const row = rowAt(x[id], y[id], scale);
    return [row, columnAt(x[id], row, scale)];
  };

  const cells = new Map<string, { id: number; components?: object }[]>();
  for (const id of othersIn(world, options).matches().toIds()) {
    const key = cellOf(id).join();
    const cell = cells.get(key) ?? [];
    cells.set(key, cell);
    cell.push({ id });
  }
  const componentsOf = (id: number) =>
    Object.fromEntries(
      Object.entries(options.components ?? {}).map(([key, one]) => [key, read(one, id)]),
    );

  return function* (self) {
    const [row, column] = cellOf(self);
    if (row === NOWHERE) return;
    for (let down = -1; down <= 1; down++) {
      for (let across = -COLUMNS_IN_REACH; across <= COLUMNS_IN_REACH; across++) {
        for (const other of cells.get([row + down, column + across].join()) ?? []) {
          const { id } = other;
          const [dx, dy] = [x[id] - x[self], y[id] - y[self]];
          const distanceSquared = dx * dx + dy * dy;
          if (id === self || !(distanceSquared < within * within)) continue;
          other.components ??= componentsOf(id);
          yield Object.freeze({ id, dx, dy, distanceSquared, ...other.components });
        }
      }
    }
  };
}
