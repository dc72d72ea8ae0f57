import { cos, defineComponent, defineSystem, entity, f32, sin, type World } from "tickloom";
import { Circle, Line, Sprite } from "tickloom/components/graphics";
import { Position, Rotation } from "tickloom/components/motion";
import { NineSlice } from "tickloom/components/nine-slice";
import { Joint, Physics, PhysicsShape } from "tickloom/components/physics";
import { canThrow, launchVelocity, SLING, Sling } from "./throwing.ts";

/** How far the pouch is drawn back at full power, in units. */
const DRAW = 46;

/** A dot of the guide, at the place that a stone would reach after `seconds`. */
export const Guide = defineComponent("Guide", { seconds: f32() });
/** A line from its own place to another entity's. */
export const Band = defineComponent("Band", { to: entity() });

/** A level gives each block's size once, in its shape. */
export const sizeBlocks = defineSystem({
  name: "sizeBlocks",
  run(world) {
    for (const id of world.query(PhysicsShape, NineSlice)) {
      const { width, height } = world.get(id, PhysicsShape);
      world.set(id, NineSlice, { width, height });
    }
  },
});

export const showAim = defineSystem({
  name: "showAim",
  run(world) {
    const isLoaded = canThrow(world);
    const { angle, power } = world.resource(Sling);
    const pouch = world.named("pouch");
    const draw = isLoaded ? DRAW * power : 0;
    world.set(pouch, Position, { x: SLING.x - draw * cos(angle), y: SLING.y - draw * sin(angle) });
    world.get(pouch, Sprite).opacity = Number(isLoaded);
    for (const id of world.query(Band, Line)) {
      stretch(world, id, world.read(id, Position), world.read(world.get(id, Band).to, Position));
    }

    const { gravityY, unitsPerMetre } = world.resource(Physics);
    const velocity = launchVelocity(world);
    for (const id of world.query(Guide, Circle)) {
      const { seconds } = world.get(id, Guide);
      const fall = (gravityY * unitsPerMetre * seconds * seconds) / 2;
      const x = SLING.x + velocity.x * seconds;
      world.set(id, Position, { x, y: SLING.y + velocity.y * seconds + fall });
      world.get(id, Circle).radius = isLoaded ? 6 - 5 * seconds : 0;
    }
  },
});

export const showRopes = defineSystem({
  name: "showRopes",
  run(world) {
    for (const id of world.query(Joint, Line)) {
      const { a, b, anchorAX, anchorAY, anchorBX, anchorBY } = world.get(id, Joint);
      // A joint outlasts its body until the tick ends.
      if (a === 0 || b === 0) continue;
      const from = pointOn(world, a, anchorAX, anchorAY);
      world.set(id, Position, from);
      stretch(world, id, from, pointOn(world, b, anchorBX, anchorBY));
    }
  },
});

interface Point {
  readonly x: number;
  readonly y: number;
}

function stretch(world: World, line: number, from: Point, to: Point): void {
  world.set(line, Line, { toX: to.x - from.x, toY: to.y - from.y });
}

function pointOn(world: World, body: number, alongX: number, alongY: number): Point {
  const { x, y } = world.get(body, Position);
  const angle = world.has(body, Rotation) ? world.get(body, Rotation).angle : 0;
  const [across, up] = [cos(angle), sin(angle)];
  return { x: x + alongX * across - alongY * up, y: y + alongX * up + alongY * across };
}
