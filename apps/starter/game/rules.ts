import { cos, sin, type World } from "tickloom";
import { Sprite } from "tickloom/components/graphics";
import { Position, Velocity } from "tickloom/components/motion";
import { watchContact } from "tickloom/systems/collision";
import { Best, Gathered, IsLight, Round, Stung, Wasp } from "./data.ts";
import { Firefly } from "./firefly.ts";

export const STREAK_SECONDS = 2.2;
const LONGEST_STREAK = 9;

export const gather = watchContact(Firefly, IsLight, (world, _, light) => {
  const round = world.resource(Round);
  round.score += round.streak + 1;
  world.storage.set(Best, Math.max(round.score, world.storage.getOption(Best) ?? 0));
  round.streak = Math.min(round.streak + 1, LONGEST_STREAK);
  round.streakLeft = STREAK_SECONDS;
  world.emit(Gathered, { streak: round.streak });
  burst(world, light, 24);
  world.spawn("wasp", Position(world.read(light, Position)));
  world.despawn(light);
  // The prefab draws the place at random.
  world.spawn("light");
});

export const sting = watchContact(Firefly, Wasp, (world, firefly, wasp) => {
  if (world.get(wasp, Wasp).asleep > 0) return;
  world.resource(Round).isOver = true;
  world.emit(Stung);
  burst(world, firefly, 120);
  world.despawn(firefly);
});

/** Sparks in the colour of an entity, from where it is. */
function burst(world: World, id: number, sparks: number): void {
  const from = Position(world.read(id, Position));
  const colour = Sprite({ tint: world.get(id, Sprite).tint });
  for (let spark = 0; spark < sparks; spark++) {
    const angle = world.random.between(0, 2 * Math.PI);
    const speed = world.random.between(60, 420);
    world.trySpawn(
      "spark",
      from,
      colour,
      Velocity({ x: speed * cos(angle), y: speed * sin(angle) }),
    );
  }
}
