import { definePlugin } from "tickloom";
import { StepCost } from "tickloom/components/grid";
import { grid } from "tickloom/systems/grid";

/** A grid whose cells may cost more or less to cross, by their `StepCost`. */
export const stepCosts = definePlugin({
  name: "step-costs",
  requires: [grid],
  components: [StepCost],
});
