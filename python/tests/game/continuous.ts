import { defineEnvironment } from "tickloom/io/environments";
import { common } from "./common.ts";

export default defineEnvironment({
  ...common,
  observation: { size: 2 },
  actions: { low: [-0.5], high: [0.5] },
  act: (agent, [speed]) => agent.set("move", speed),
});
