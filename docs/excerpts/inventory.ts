import {
  defineComponent,
  defineEnum,
  definePlugin,
  defineSystem,
  entity,
  f32,
  list,
  oneOf,
  type World,
} from "tickloom";
import { Position } from "tickloom/components/motion";

export const Item = defineEnum(["key", "potion", "rope"]);
const BAG_SIZE = 8;

export const Bag = defineComponent("Bag", { items: list(oneOf(Item), { maxLength: BAG_SIZE }) });

export function pickUp(world: World, hero: number, item: keyof typeof Item): boolean {
  const { items } = world.get(hero, Bag);
  if (items.length === BAG_SIZE) return false;
  items.push(item);
  return true;
}

export function useUp(world: World, hero: number, item: keyof typeof Item): boolean {
  const { items } = world.get(hero, Bag);
  const index = items.indexOf(item);
  if (index !== -1) items.splice(index, 1);
  return index !== -1;
}

export const Route = defineComponent("Route", { stops: list(entity()), speed: f32(60) });

const followRoutes = defineSystem({
  name: "followRoutes",
  run(world) {
    const { stops, speed } = world.columns(Route);
    const { x, y } = world.columns(Position);
    for (const id of world.query(Route, Position)) {
      // A stop that has been despawned reads as 0.
      while (stops.length(id) > 0 && stops.get(id, 0) === 0) stops.remove(id, 0);
      if (stops.length(id) === 0) continue;
      const stop = stops.get(id, 0);
      const dx = x[stop] - x[id];
      const dy = y[stop] - y[id];
      const distance = Math.sqrt(dx * dx + dy * dy);
      const step = speed[id] * world.deltaTime;
      const share = distance <= step ? 1 : step / distance;
      x[id] += dx * share;
      y[id] += dy * share;
      if (share === 1) stops.remove(id, 0);
    }
  },
});

export const errands = definePlugin({
  name: "errands",
  components: [Bag, Route, Position],
  update: [followRoutes],
});
