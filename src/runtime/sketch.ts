import { sweep } from "../ecs/sweep.ts";
import { World } from "./world.ts";

/** For IO: a second world that never ticks, to hold entities that are only drawn. */
export class Sketch {
  /** It starts empty, and has the definitions and tables of the scene that `like` has. */
  readonly world: World;

  constructor(like: World, capacity: number) {
    const { scene } = like;
    const layout = { ...scene.layout, capacity, pools: [] };
    this.world = new World({ ...scene, layout }, { backend: "scalar" });
  }

  /** Despawns every entity, and then lets `fill` spawn others, whose ids rise from 1. */
  redraw(fill: (world: World) => void): void {
    const { world } = this;
    world.writable = true;
    world.despawnMany(world.state.alive.toIds());
    sweep(world.state);
    fill(world);
    world.writable = false;
  }
}
