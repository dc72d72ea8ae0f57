import { defineBehaviour, f32, hypot, type Input } from "tickloom";
import { Position, Velocity } from "tickloom/components/motion";

/** Within this many units of the pointer it slows, so that it comes to rest there. */
const ARRIVAL = 50;

export const Firefly = defineBehaviour("Firefly", {
  fields: {
    /** Units a second. */
    speed: f32(340),
    /** The share of the way to the wanted velocity that it makes up in a tick. */
    agility: f32(0.16, { min: 0, max: 1 }),
  },
  onUpdate({ world, input }, id, self) {
    const position = world.read(id, Position);
    const { x, y } = steering(input, position);
    const speed = self.speed / Math.max(1, hypot(x, y));
    const velocity = world.get(id, Velocity);
    velocity.x += (x * speed - velocity.x) * self.agility;
    velocity.y += (y * speed - velocity.y) * self.agility;
    world.trySpawn("trail", Position(position));
  },
});

function steering(input: Input, from: { x: number; y: number }) {
  if (!input.held("drag")) return { x: input.axis("across"), y: input.axis("up") };
  return { x: (input.pointer.x - from.x) / ARRIVAL, y: (input.pointer.y - from.y) / ARRIVAL };
}
