import {
  atan2,
  cos,
  defineComponent,
  defineSystem,
  entity,
  f32,
  hypot,
  sin,
  type World,
} from "tickloom";
import { Position, Rotation } from "tickloom/components/motion";
import { Bird } from "./cloud.ts";

export const Hawk = defineComponent("Hawk", {
  /** Units a second. */
  speed: f32(170, { min: 0 }),
  /** Radians a second. */
  agility: f32(1.3, { min: 0 }),
  quarry: entity(),
});

/** This near to its quarry, the hawk has missed, and picks another. */
const MISS = 90;

/** Without a hawk, a place that no bird is near. */
export function whereTheHawkIs(world: World): { x: number; y: number } {
  const [hawk] = world.query(Hawk, Position);
  return hawk ? world.read(hawk, Position) : { x: Infinity, y: Infinity };
}

export const hunt = defineSystem({
  name: "hunt",
  run(world) {
    const birds = world.query(Bird);
    for (const id of world.query(Hawk, Position, Rotation)) {
      const hawk = world.get(id, Hawk);
      const position = world.get(id, Position);
      const rotation = world.get(id, Rotation);
      if (!hawk.quarry && birds.length > 0) hawk.quarry = world.random.pick(birds);
      if (hawk.quarry) {
        const { x, y } = world.read(hawk.quarry, Position);
        const off = atan2(y - position.y, x - position.x) - rotation.angle;
        const most = hawk.agility * world.deltaTime;
        rotation.angle += Math.max(-most, Math.min(atan2(sin(off), cos(off)), most));
        if (hypot(x - position.x, y - position.y) < MISS) hawk.quarry = 0;
      }
      position.x += cos(rotation.angle) * hawk.speed * world.deltaTime;
      position.y += sin(rotation.angle) * hawk.speed * world.deltaTime;
    }
  },
});
