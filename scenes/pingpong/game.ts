import { definePlugin } from "tickloom";
import { pingpong } from "tickloom/systems/pingpong";
import { Fading, Trail } from "./effects.ts";
import { Label, ShownIn } from "./labels.ts";
import { GameOver, LevelUp, Match, RingHit, Served } from "./match.ts";
import { aimOffRacket, Paddle } from "./paddle.ts";
import { loseLife, Referee, serve } from "./referee.ts";
import { Ring } from "./ring.ts";

export const game = definePlugin({
  name: "game",
  requires: [pingpong],
  components: [Referee, Paddle, Ring, Trail, Fading, Label, ShownIn],
  resources: [Match],
  events: [Served, RingHit, LevelUp, GameOver],
  watchers: [serve, aimOffRacket, loseLife],
});
