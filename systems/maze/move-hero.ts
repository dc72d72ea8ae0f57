import { defineSystem, type Input } from "tickloom";
import { Direction, Glide } from "tickloom/components/grid";
import { Autopilot, Hero, MazeRules, Walker } from "tickloom/components/maze";
import { gridOf } from "tickloom/systems/grid";
import { DUE, isPlaying, restAfterStep } from "./keep-time.ts";

/** By direction, the action that steers that way. */
const ACTIONS = Object.keys(Direction);
/** How far a stick must lean to steer. */
const LEAN = 0.5;

/** The direction that the player asks for in this tick. A key that is merely held counts if `idle`. */
export function directionAsked(input: Input, idle: boolean): number | undefined {
  let held: number | undefined;
  for (let direction = 0; direction < ACTIONS.length; direction++) {
    if (input.pressed(ACTIONS[direction])) return direction;
    if (idle && input.held(ACTIONS[direction])) held = direction;
  }
  const x = input.binds("stickX") ? input.axis("stickX") : 0;
  const y = input.binds("stickY") ? input.axis("stickY") : 0;
  if (Math.max(Math.abs(x), Math.abs(y)) < LEAN) return held;
  if (Math.abs(x) > Math.abs(y)) return x > 0 ? Direction.right : Direction.left;
  return y > 0 ? Direction.up : Direction.down;
}

/** It listens while play is held too, so that the first move can be chosen ahead. */
export const steerHero = defineSystem({
  name: "steerHero",
  run(world) {
    const hero = world.only(Hero);
    if (world.has(hero, Autopilot)) return;
    const { turn, wantsTurn, isWalking } = world.columns(Hero);
    const asked = directionAsked(world.input, !isWalking[hero] && !wantsTurn[hero]);
    if (asked === undefined) return;
    turn[hero] = asked;
    wantsTurn[hero] = 1;
  },
});

export const moveHero = defineSystem({
  name: "moveHero",
  when: isPlaying,
  run(world) {
    const hero = world.only(Hero);
    const { heading, speed, restTicks } = world.columns(Walker);
    if (restTicks[hero] > DUE) return;
    const { turn, wantsTurn, isWalking } = world.columns(Hero);
    const map = gridOf(world);
    if (wantsTurn[hero] && map.move(hero, turn[hero]).ok) {
      heading[hero] = turn[hero];
      wantsTurn[hero] = 0;
      isWalking[hero] = 1;
    } else if (!isWalking[hero] || !map.move(hero, heading[hero]).ok) {
      isWalking[hero] = 0;
      return;
    }
    const stepTicks = world.resource(MazeRules).heroStep * world.scene.tickRate;
    restTicks[hero] = restAfterStep(restTicks[hero], stepTicks / speed[hero]);
    world.columns(Glide).ticks[hero] = Math.ceil(restTicks[hero] - DUE);
  },
});
