import { populate } from "../ecs/populate.ts";
import { Random } from "../math/random.ts";
import type { Scene } from "../scene/scene.ts";
import { World, type WorldOptions } from "./world.ts";

/** A stream of its own for `between`, so that a scene is laid out alike whenever it loads. */
const LAYOUT_STREAM = 1;

/** A world holding a scene's entities, before any system or hook has run. */
export function loadWorld(scene: Scene, options: WorldOptions): World {
  const world = new World(scene, options);
  fillWorld(world);
  return world;
}

/** `world` is empty. */
export function fillWorld(world: World): void {
  const { scene } = world;
  const random = new Random(world.givenSeed ?? scene.seed, LAYOUT_STREAM);
  populate(world.state, scene.population, random);
  for (const relation of scene.catalogue.relations.values()) relation.populate(world, random);
}
