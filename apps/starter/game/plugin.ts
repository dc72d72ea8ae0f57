import { definePlugin } from "tickloom";
import { collision } from "tickloom/systems/collision";
import { Gathered, IsLight, Round, Spark, Stung, Wasp } from "./data.ts";
import { Firefly } from "./firefly.ts";
import { gather, sting } from "./rules.ts";
import { fadeSparks, flyWasps, runRound } from "./systems.ts";

export const game = definePlugin({
  name: "game",
  requires: [collision],
  components: [Firefly, IsLight, Wasp, Spark],
  resources: [Round],
  events: [Gathered, Stung],
  watchers: [gather, sting],
  update: [flyWasps, fadeSparks, runRound],
});
