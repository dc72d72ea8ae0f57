import type { World } from "tickloom";
import { Lives, Score } from "tickloom/components/maze";

const MOST_POINTS = 0xffff_ffff;
const MOST_LIVES = 0xffff;

/** For any entity with a Score. Negative points change nothing. */
export function addPoints(world: World, id: number, points: number): void {
  const score = world.get(id, Score);
  if (points > 0) score.points = Math.min(MOST_POINTS, score.points + Math.floor(points));
}

/** For any entity with Lives. A negative count changes nothing. */
export function addLives(world: World, id: number, count: number): void {
  const lives = world.get(id, Lives);
  if (count > 0) lives.count = Math.min(MOST_LIVES, lives.count + Math.floor(count));
}

/** Lives never go below zero. */
export function loseLife(world: World, id: number): void {
  const lives = world.get(id, Lives);
  if (lives.count > 0) lives.count--;
}
