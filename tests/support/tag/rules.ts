import { definePlugin, defineSystem, sin } from "tickloom";
import { Position } from "tickloom/components/motion";

/** Each runner goes across by its keys, and wanders by chance and by where the other is. */
const run = defineSystem({
  name: "run",
  run(world) {
    const runners = [world.named("1"), world.named("2")];
    for (const [index, id] of runners.entries()) {
      const player = world.input.player(index + 1);
      const { x, y } = world.read(id, Position);
      const pull =
        sin(world.read(runners[1 - index], Position).x / 50) + world.random.between(-1, 1);
      // A test breaks the state rule on one peer through this.
      const cheat = globalThis.cheat ?? 0;
      world.set(id, Position, { x: x + player.axis("across") + cheat, y: 0.99 * y + pull });
      if (player.pressed("finish")) world.stop({ by: index + 1 });
    }
  },
});

export default definePlugin({ name: "tag", components: [Position], update: [run] });
