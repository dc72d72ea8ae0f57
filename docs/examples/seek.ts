import { defineEach, definePlugin, defineResource, f32 } from "tickloom";
import { Position, Velocity } from "tickloom/components/motion";

export const Goal = defineResource("Goal", { x: f32(), y: f32(), radius: f32(5) });

/** Units a second squared. */
const PULL = 30;

const seek = defineEach({
  name: "seek",
  components: { position: Position, velocity: Velocity },
  resources: { goal: Goal },
  run({ position, velocity, goal }, { deltaTime }) {
    const dx = goal.x - position.x;
    const dy = goal.y - position.y;
    const distance = Math.sqrt(dx * dx + dy * dy);
    if (distance > goal.radius) {
      velocity.x += (dx / distance) * PULL * deltaTime;
      velocity.y += (dy / distance) * PULL * deltaTime;
    }
  },
});

export const seeking = definePlugin({
  name: "seeking",
  components: [Position, Velocity],
  resources: [Goal],
  update: [seek],
});
