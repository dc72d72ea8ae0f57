import { defineEnvironment } from "tickloom/io/environments";
import { common } from "./common.ts";
import { Walk } from "./walk.ts";

const MISCHIEF = ["log", "throw", "hang"];

// Stay, right or left, and then the mischief. There is a wall at -1.
export default defineEnvironment({
  ...common,
  actions: { choices: 3 + MISCHIEF.length },
  mask(world, allowed) {
    allowed[2] = Number(world.read(Walk).x[0] > -1);
  },
  act(agent, [choice]) {
    agent.set("move", [0, 1, -1][choice] ?? 0);
    if (choice >= 3) agent.tap(MISCHIEF[choice - 3]);
  },
});
