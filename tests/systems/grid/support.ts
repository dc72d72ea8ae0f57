import type { EntityData, SceneData, World } from "tickloom";
import { Cell } from "tickloom/components/grid";
import { type GridData, type GridMap, gridOf } from "tickloom/systems/grid";
import { play } from "../../support/play.ts";

export const prefabs = {
  wall: { components: { Wall: {} } },
  door: { components: { Wall: { blocks: 1 } } },
  dot: {},
  hero: {},
  ghost: {},
};

const tunnel = (direction: string) => ({ components: { Tunnel: { direction } } });

export const legend = {
  "#": "wall",
  "-": "door",
  ".": "dot",
  H: { prefab: "hero", name: "hero" },
  S: { spawnPoint: "home" },
  "<": tunnel("left"),
  ">": tunnel("right"),
};

export function sceneOf(grid: GridData, entities: EntityData[] = []): SceneData {
  const hasCosts = JSON.stringify([grid, entities]).includes("StepCost");
  return { plugins: [hasCosts ? "step-costs" : "grid"], prefabs, grid, entities };
}

/** `edit` runs as one system would, and gives back its result. */
export async function playRows(rows: string[], entities?: EntityData[], more?: GridData) {
  const engine = await play(sceneOf({ rows, legend, ...more }, entities));
  function edit<Result>(change: (map: GridMap, world: World) => Result): Result {
    let result: Result | undefined;
    engine.edit((world) => {
      result = change(gridOf(world), world);
    });
    return result as Result;
  }
  const { world } = engine;
  const cellOf = (id: number) => Object.values(world.read(id, Cell));
  return { engine, world, edit, cellOf, map: gridOf(world), hero: world.named("hero") };
}
