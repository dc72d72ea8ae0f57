import { definePlugin, watch } from "tickloom";
import { Bounds, Gravity } from "tickloom/components/ballistics";
import { Position, Velocity } from "tickloom/components/motion";
import {
  Ball,
  Missed,
  Racket,
  RacketHit,
  SuddenDeath,
  WallHit,
} from "tickloom/components/pingpong";
import { ballsCanFly, racketsCanMove } from "./checks.ts";
import { flyBalls } from "./fly-balls.ts";
import { moveRackets } from "./move-rackets.ts";
import { steerRackets } from "./steer-rackets.ts";

const stopOnMiss = watch(Missed, (world, { ball }) => {
  if (world.has(ball, SuddenDeath)) world.stop("missed");
});

/** Balls that bounce off walls and rackets. */
export const pingpong = definePlugin({
  name: "pingpong",
  components: [Position, Velocity, Ball, Racket, SuddenDeath],
  resources: [Gravity, Bounds],
  events: [RacketHit, WallHit, Missed],
  checks: [ballsCanFly, racketsCanMove],
  // Early, so that a behaviour's `onUpdate` can overrule the keys.
  early: [steerRackets],
  update: [flyBalls, moveRackets],
  watchers: [stopOnMiss],
});
