import { overwriteState } from "../ecs/overwrite.ts";
import { Random } from "../math/random.ts";
import { fillWorld } from "./load-world.ts";
import type { World } from "./world.ts";

/** Turns a world in any state into what `loadWorld` gives for its scene and this seed. */
export function reloadWorld(world: World, seed: number): void {
  const { state } = world;
  // Both are made again at first use, since they may depend on how the seed lays the scene out.
  for (const part of world.scene.catalogue.stateParts) part.dispose(world);
  world.caches.clear();

  state.strings.clear();
  overwriteState(state, () => {
    for (const column of state.memory.lists) column.restore(undefined);
  });
  state.lastSerial = 0;

  world.givenSeed = seed;
  world.random.state.set(new Random(seed).state);
  world.clock = 0;
  world.waiting = false;
  world.ending = undefined;
  world.input.load(new Map());
  world.timers.load({ lastHandle: 0, pending: [] });
  for (const items of world.lists.values()) items.load({});
  fillWorld(world);
}
