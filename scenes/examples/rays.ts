import { cos, defineComponent, definePlugin, defineSystem, sin } from "tickloom";
import { Collider } from "tickloom/components/collision";
import { Circle, Line } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { castRay, collision, nearest, overlapping } from "tickloom/systems/collision";

const IsRay = defineComponent("IsRay");
const RANGE = 620;

/** The lamp follows the pointer, and wanders without one. */
const moveLamp = defineSystem({
  name: "moveLamp",
  run(world) {
    const time = world.tick * world.deltaTime;
    const wandering = { x: 150 * sin(time * 0.5), y: 50 * sin(time * 0.8) };
    const { input } = world;
    world.set(world.named("lamp"), Position, input.held("point") ? input.pointer : wandering);
  },
});

const shine = defineSystem({
  name: "shine",
  run(world) {
    const lamp = world.read(world.named("lamp"), Position);
    const rays = world.query(IsRay);
    rays.forEach((ray, index) => {
      const angle = (2 * Math.PI * index) / rays.length;
      const way = { x: cos(angle), y: sin(angle) };
      const length = castRay(world, lamp, way, { within: RANGE })?.distance ?? RANGE;
      world.set(ray, Line, { toX: way.x * length, toY: way.y * length });
    });
  },
});

/** Rings the balls that overlap the lamp's halo, and joins the lamp to the nearest ball. */
const markNeighbours = defineSystem({
  name: "markNeighbours",
  run(world) {
    const lamp = world.read(world.named("lamp"), Position);
    const { radius } = world.read(world.named("halo"), Circle);
    const inHalo = overlapping(world, { ...lamp, radius }, { with: Circle });
    for (const id of world.query(Circle, Collider)) {
      world.set(id, Circle, { outline: inHalo.includes(id) ? 4 : 0 });
    }
    const { x, y } = world.read(nearest(world, lamp, { with: Circle }), Position);
    world.set(world.named("lamp"), Line, { toX: x - lamp.x, toY: y - lamp.y });
  },
});

export const lamplight = definePlugin({
  name: "lamplight",
  requires: [collision],
  components: [IsRay],
  late: [moveLamp, shine, markNeighbours],
});
