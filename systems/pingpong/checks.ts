import { defineCheck, type Places, type World } from "tickloom";
import { Bounds } from "tickloom/components/ballistics";
import { Position, Velocity } from "tickloom/components/motion";
import { Ball, Racket } from "tickloom/components/pingpong";

export const ballsCanFly = defineCheck(Ball, (world, places) => {
  for (const id of world.find(Ball)) {
    checkBody(world, places, id, "Ball", 2 * world.get(id, Ball).radius);
  }
});

export const racketsCanMove = defineCheck(Racket, (world, places) => {
  for (const id of world.find(Racket)) {
    const { axis, width } = world.get(id, Racket);
    checkBody(world, places, id, "Racket", width);
    if (axis === "" || world.input.binds(axis)) continue;
    places
      .entity(id)
      .report(`the axis "${axis}" is not in "input". Add it, or set the Racket's "axis" to "".`);
  }
});

function checkBody(world: World, places: Places, id: number, kind: string, width: number): void {
  const place = places.entity(id);
  for (const needed of [Position, Velocity]) {
    if (!world.has(id, needed)) place.report(`a ${kind} needs a ${needed.name}. {} will do.`);
  }
  const { left, right } = world.resource(Bounds);
  if (width > right - left) {
    place.report(`this ${kind} is ${width} wide, but Bounds are only ${right - left} apart.`);
  }
}
