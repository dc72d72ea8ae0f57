import type { World } from "tickloom";
import { Walk } from "./walk.ts";

console.log("Loading the walk.");

/** The episode is won at 3, and cut short after 5 steps. */
export const common = {
  scene: "./walk.scene.json",
  observation: { size: 2, low: [-10, 0], high: [10, 1] },
  observe(world: World, into: Float32Array, player: number) {
    const { x, luck } = world.read(Walk);
    into.set([x[player - 1], luck]);
  },
  score: (world: World, player: number) => world.read(Walk).x[player - 1],
  isOver: (world: World) => world.read(Walk).x[0] >= 3,
  maxSteps: 5,
};
