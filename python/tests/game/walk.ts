import { array, definePlugin, defineResource, defineSystem, f32 } from "tickloom";

/** Where each of two players stands on a line, and a number that the seed decides. */
export const Walk = defineResource("Walk", { x: array(f32(), 2), luck: f32() });

const draw = defineSystem({
  name: "draw",
  run(world) {
    world.resource(Walk).luck = world.random.float();
  },
});

const walk = defineSystem({
  name: "walk",
  run(world) {
    const { input } = world;
    const state = world.resource(Walk);
    state.x = state.x.map((x, index) => x + input.player(index + 1).axis("move"));
    if (input.held("log")) {
      console.log(`Grüße ${"x".repeat(100_000)}`);
      process.stdout.write("straight to the stream\n");
    }
    if (input.held("throw")) throw new Error("The floor gave way.");
    if (input.held("hang")) console.log("stuck");
    while (input.held("hang"));
  },
});

export default definePlugin({ name: "walk", resources: [Walk], setup: [draw], update: [walk] });
