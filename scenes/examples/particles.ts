import {
  colour,
  defineComponent,
  defineEvent,
  definePlugin,
  defineSystem,
  entity,
  watch,
} from "tickloom";
import { Position, Velocity } from "tickloom/components/motion";
import { burst } from "tickloom/systems/particles";

/** Units a second squared. */
const GRAVITY = 260;
const TICKS_BETWEEN_ROCKETS = 45;

const Rocket = defineComponent("Rocket", { colour: colour() });
const Exploded = defineEvent("Exploded", { rocket: entity() });

const launch = defineSystem({
  name: "launch",
  when: (world) => world.tick % TICKS_BETWEEN_ROCKETS === 1 || world.input.pressed("launch"),
  run: (world) => void world.spawn("rocket"),
});

const fly = defineSystem({
  name: "fly",
  run(world) {
    for (const id of world.query(Rocket)) {
      const position = world.get(id, Position);
      const velocity = world.get(id, Velocity);
      velocity.y -= GRAVITY * world.deltaTime;
      position.x += velocity.x * world.deltaTime;
      position.y += velocity.y * world.deltaTime;
      if (velocity.y > 60) continue;
      world.emit(Exploded, { rocket: id });
      world.despawn(id);
    }
  },
});

const openShell = watch(
  Exploded,
  (world, { rocket }) =>
    burst(world, "shell", { at: rocket, tint: world.get(rocket, Rocket).colour }),
  { presentation: true },
);

export const fireworks = definePlugin({
  name: "fireworks",
  components: [Velocity, Rocket],
  events: [Exploded],
  watchers: [openShell],
  update: [launch, fly],
});
