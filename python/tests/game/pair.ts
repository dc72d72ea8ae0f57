import { defineEnvironment } from "tickloom/io/environments";
import { common } from "./common.ts";

// A way, left or right, and a number of paces. The second player cannot stand still.
export default defineEnvironment({
  ...common,
  agents: 2,
  actions: { choices: [2, 3] },
  mask(_, allowed, player) {
    if (player === 2) allowed[2] = 0;
  },
  act: (agent, [way, paces]) => agent.set("move", ((way ? 1 : -1) * paces) / 2),
});
