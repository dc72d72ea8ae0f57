import { defineSystem, sin } from "tickloom";
import { Sprite } from "tickloom/components/graphics";
import { Direction } from "tickloom/components/grid";
import { Hero, Lives, Maze, Walker } from "tickloom/components/maze";
import { Scale } from "tickloom/components/motion";
import { isBlinking } from "tickloom/systems/maze";

const ABLAZE = 1.45;
/** After a lost life, he shows on his spawn this long before play goes on. */
const RELIT_SECONDS = 0.45;

export const dressWick = defineSystem({
  name: "dressWick",
  run(world) {
    const hero = world.only(Hero);
    const { state, heldTicks } = world.resource(Maze);
    const { safeTicks } = world.get(hero, Hero);
    const heading = world.columns(Walker).heading[hero];
    const sprite = world.get(hero, Sprite);
    const scale = world.get(hero, Scale);
    const relit = world.ticksIn(RELIT_SECONDS);
    const isOut = world.get(hero, Lives).count === 0 || (safeTicks > 0 && heldTicks > relit);
    const isAblaze = state === "Win" || (state === "Chase" && !isBlinking(world));
    scale.x = isOut ? 0 : scale.x + ((isAblaze ? ABLAZE : 1) - scale.x) * 0.15;
    scale.y = scale.x;
    sprite.opacity = safeTicks > 0 ? 0.65 + 0.35 * sin(safeTicks * world.deltaTime * 16) : 1;
    if (heading === Direction.left || heading === Direction.right) {
      sprite.flipX = heading === Direction.left;
    }
  },
});
