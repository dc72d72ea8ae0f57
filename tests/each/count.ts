import { defineComponent, defineEach, u32 } from "tickloom";

export const Tally = defineComponent("Tally", { total: u32() });

export const count = defineEach({
  name: "count",
  components: { tally: Tally },
  run({ tally }) {
    tally.total += 3;
  },
});
