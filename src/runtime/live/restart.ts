import type { Scene } from "../../scene/scene.ts";
import { reloadWorld } from "../reload-world.ts";
import { World } from "../world.ts";
import type { Engine } from "./engine.ts";

/**
 * Makes an engine with no IO what `new Engine(scene, { seed })` would be. A world that is of that
 * scene already is used again, with its memory and its linked systems. No `onDeinit` runs.
 */
export function restart(engine: Engine, scene: Scene, seed: number): void {
  const { live, simulation } = engine;
  live.demandIdle("restart");
  simulation.options = { ...simulation.options, seed };
  // bitecs would keep the observers of the last run.
  if (engine.world.state.registry) simulation.adopt(new World(scene, simulation.options));
  live.failure = undefined;
  live.commands.length = 0;
  live.controls.clear();
  live.intervene(() => {
    simulation.restore({ scene, restoreInto: (world) => reloadWorld(world, seed) });
    simulation.open(new Map());
  });
  engine.origin = scene;
}
