import { cos, defineBehaviour, f32, sin, type World } from "tickloom";
import { Circle, Text } from "tickloom/components/graphics";
import { Position, Scale, Velocity } from "tickloom/components/motion";

/** Drifts, shrinks and is gone after `seconds`. */
export const Fading = defineBehaviour("Fading", {
  fields: { seconds: f32(0.5), age: f32() },
  onUpdate(engine, id, self) {
    const position = engine.get(id, Position);
    const velocity = engine.get(id, Velocity);
    self.age += engine.deltaTime;
    const spent = Math.min(1, self.age / self.seconds);
    position.x += velocity.x * (1 - spent) * engine.deltaTime;
    position.y += velocity.y * (1 - spent) * engine.deltaTime;
    engine.world.set(id, Scale, { x: 1 - spent * spent, y: 1 - spent * spent });
    if (spent === 1) engine.destroy(id);
  },
});

export const Trail = defineBehaviour("Trail", {
  onEarlyUpdate({ world }, id) {
    world.trySpawn("trail", Position(world.read(id, Position)));
  },
});

export function burst(world: World, x: number, y: number, colour: string, sparks: number): void {
  for (let spark = 0; spark < sparks; spark++) {
    const angle = world.random.between(0, 2 * Math.PI);
    const speed = world.random.between(20, 70);
    const velocity = Velocity({ x: speed * cos(angle), y: speed * sin(angle) });
    world.trySpawn("spark", Position({ x, y }), velocity, Circle({ colour }));
  }
}

export function popUp(world: World, x: number, y: number, value: string, colour: string): void {
  world.spawn("popUp", Position({ x, y }), Text({ value, colour }));
}
