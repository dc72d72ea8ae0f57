import { defineBehaviour, f32, hypot, sin } from "tickloom";
import { Circle } from "tickloom/components/graphics";
import { Position, Scale } from "tickloom/components/motion";
import { Ball } from "tickloom/components/pingpong";
import { burst, popUp } from "./effects.ts";
import { Match, RingHit } from "./match.ts";
import { scoreRing } from "./referee.ts";

/** Seconds that a new ring takes to open. Until then the ball passes through it. */
const OPENING = 0.5;

export const Ring = defineBehaviour("Ring", {
  fields: { homeX: f32(), age: f32() },
  onUpdate(engine, id, self) {
    const { world } = engine;
    const { phase, level, streak } = world.resource(Match);
    const at = engine.get(id, Position);
    self.age += engine.deltaTime;
    at.x = self.homeX + Math.min(level, 10) * sin(1.5 * self.age);
    const size = Math.min(1, self.age / OPENING);
    world.set(id, Scale, { x: size, y: size });

    const touches = (ball: number) => {
      const { x, y } = engine.get(ball, Position);
      const reach = engine.get(id, Circle).radius + engine.get(ball, Ball).radius;
      return hypot(x - at.x, y - at.y) < reach;
    };
    if (size < 1 || !world.query(Ball).some(touches)) return;
    engine.emit(RingHit, { streak });
    burst(world, at.x, at.y, "#ffc94d", 24);
    if (phase === "playing") popUp(world, at.x, at.y, `+${scoreRing(world)}`, "#ffc94d");
    engine.destroy(id);
    engine.create("ring");
  },
});
