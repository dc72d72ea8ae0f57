import { defineCheck } from "tickloom";
import { Body, Collider, IsStatic } from "tickloom/components/collision";
import { Position, Velocity } from "tickloom/components/motion";

export const collidersHavePositions = defineCheck(Collider, (world, places) => {
  const id = world.find(Collider).find((collider) => !world.has(collider, Position));
  if (id) places.entity(id).report('a Collider needs a Position. Add "Position": {}.');
});

export const bodiesCanMove = defineCheck(Body, (world, places) => {
  const bodies = world.find(Body);
  for (const needed of [Collider, Velocity]) {
    const id = bodies.find((body) => !world.has(body, needed));
    if (id) places.entity(id).report(`a Body needs a ${needed.name}. Add "${needed.name}": {}.`);
  }
  const id = bodies.find((body) => world.has(body, IsStatic));
  if (id) places.entity(id).report("a Body moves, so it cannot be IsStatic. Remove one of them.");
});
