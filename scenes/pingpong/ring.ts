import { defineBehaviour, f32, hypot, sin } from "tickloom";
import { Circle } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { Ball } from "tickloom/components/pingpong";
import { fadeIn, floatText } from "tickloom/systems/effects";
import { Match, RingHit } from "./match.ts";
import { scoreRing } from "./referee.ts";

/** Seconds that a new ring takes to open. Until then the ball passes through it. */
const OPENING = 0.5;
const POINTS_TEXT = { colour: "#ffc94d", size: 5.5, outlineColour: "#121936", layer: 3 };

export const Ring = defineBehaviour("Ring", {
  fields: { homeX: f32(), age: f32() },
  onStart({ world }, id) {
    fadeIn(world, id, { scale: 0, seconds: OPENING });
  },
  onUpdate(engine, id, self) {
    const { world } = engine;
    const { phase, level, streak } = world.resource(Match);
    const at = engine.get(id, Position);
    self.age += engine.deltaTime;
    at.x = self.homeX + Math.min(level, 10) * sin(1.5 * self.age);

    const touches = (ball: number) => {
      const { x, y } = engine.get(ball, Position);
      const reach = engine.get(id, Circle).radius + engine.get(ball, Ball).radius;
      return hypot(x - at.x, y - at.y) < reach;
    };
    if (self.age < OPENING || !world.query(Ball).some(touches)) return;
    engine.emit(RingHit, { ring: id, streak });
    if (phase === "playing") floatText(world, id, `+${scoreRing(world)}`, POINTS_TEXT);
    engine.destroy(id);
    engine.create("ring");
  },
});
