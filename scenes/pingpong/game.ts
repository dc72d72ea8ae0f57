import { definePlugin } from "tickloom";
import { effects } from "tickloom/systems/effects";
import { particles } from "tickloom/systems/particles";
import { pingpong } from "tickloom/systems/pingpong";
import { cameraShake } from "tickloom/systems/shake";
import { trails } from "tickloom/systems/trails";
import { Label, ShownIn } from "./labels.ts";
import { GameOver, LevelUp, Match, RingHit, Served } from "./match.ts";
import { migrations } from "./migrations.ts";
import { aimOffRacket, Paddle } from "./paddle.ts";
import { loseLife, Referee, serve } from "./referee.ts";
import { Ring } from "./ring.ts";

export const game = definePlugin({
  name: "game",
  requires: [pingpong, particles, trails, effects, cameraShake],
  components: [Referee, Paddle, Ring, Label, ShownIn],
  resources: [Match],
  events: [Served, RingHit, LevelUp, GameOver],
  watchers: [serve, aimOffRacket, loseLife],
  migrations,
});
