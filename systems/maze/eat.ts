import { defineSystem, type World } from "tickloom";
import { Cell } from "tickloom/components/grid";
import { Ate, Edible, Hero, Maze } from "tickloom/components/maze";
import { isPlaying } from "./keep-time.ts";
import { addLives, addPoints } from "./tally.ts";

export const eat = defineSystem({
  name: "eat",
  when: isPlaying,
  run(world) {
    const { column, row } = world.columns(Cell);
    const hero = world.only(Hero);
    // Asking the grid what is in his cell would have it index every ghost as well.
    for (const food of world.query(Edible, Cell)) {
      if (column[food] === column[hero] && row[food] === row[hero]) swallow(world, hero, food);
    }
  },
});

function swallow(world: World, hero: number, food: number): void {
  const { kind, points, lives, chaseSeconds } = world.read(food, Edible);
  const maze = world.resource(Maze);
  addPoints(world, hero, points);
  addLives(world, hero, lives);
  maze.chaseTicks += world.ticksIn(chaseSeconds);
  if (maze.chaseTicks > 0) maze.state = "Chase";
  world.emit(Ate, { food, kind, points });
  world.despawn(food);
}
