import { defineEach } from "tickloom";
import { Tally } from "./count.ts";

/** Adds a number of its world's own, which reaches it through a prepared array. */
export const lookUp = defineEach({
  name: "lookUp",
  components: { tally: Tally },
  prepare: (world) => ({ table: Float64Array.of(world.tick) }),
  run({ tally }, _, { table }) {
    tally.total += table[0];
  },
});
