import { defineComponent, definePlugin, defineSystem, hypot } from "tickloom";
import { Line, Rectangle } from "tickloom/components/graphics";
import { Position, Velocity } from "tickloom/components/motion";
import { Character, Joint, RigidBody } from "tickloom/components/physics";
import { applyImpulse, massOf, overlapping, physics, watchContact } from "tickloom/systems/physics";

const BLAST = { radius: 130, speed: 420 };
const HARD_KNOCK = 40;

const IsBrick = defineComponent("IsBrick");

const blast = defineSystem({
  name: "blast",
  when: (world) => world.input.pressed("blast"),
  run(world) {
    const { x, y } = world.input.pointer;
    for (const id of overlapping(world, { x, y, radius: BLAST.radius }, { with: RigidBody })) {
      const place = world.get(id, Position);
      const away = { x: place.x - x, y: place.y - y };
      const strength = (BLAST.speed * massOf(world, id)) / Math.max(1, hypot(away.x, away.y));
      applyImpulse(world, id, { x: away.x * strength, y: away.y * strength });
    }
  },
});

const walk = defineSystem({
  name: "walk",
  run(world) {
    for (const id of world.query(Character)) {
      const velocity = world.get(id, Velocity);
      velocity.x = 160 * world.input.axis("walk");
      if (world.get(id, Character).onFloor && world.input.pressed("jump")) velocity.y = 280;
    }
  },
});

const scorch = watchContact(IsBrick, RigidBody, (world, brick, _, { impulse }) => {
  if (impulse > HARD_KNOCK) world.set(brick, Rectangle, { colour: "#ff5c7a" });
});

const drawRopes = defineSystem({
  name: "drawRopes",
  run(world) {
    for (const id of world.query(Joint, Line)) {
      const { a, b } = world.get(id, Joint);
      const [from, to] = [world.read(a, Position), world.read(b, Position)];
      world.set(id, Position, from);
      world.set(id, Line, { toX: to.x - from.x, toY: to.y - from.y });
    }
  },
});

export const yard = definePlugin({
  name: "yard",
  requires: [physics],
  components: [IsBrick],
  watchers: [scorch],
  update: [blast, walk],
  setup: [drawRopes],
  late: [drawRopes],
});
