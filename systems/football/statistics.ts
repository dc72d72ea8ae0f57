import { type Watcher, watch } from "tickloom";
import {
  Pass,
  PassCompleted,
  Save,
  Shot,
  Side,
  Statistics,
  Tackle,
} from "tickloom/components/football";
import { type Deed, slotOf } from "./game.ts";

/** Counted on the match, so that they rewind with it. */
export const statistics = [
  count(Pass, "passes"),
  count(PassCompleted, "completedPasses"),
  count(Shot, "shots"),
  count(Save, "saves"),
  count(Tackle, "tackles"),
];

function count(deed: Deed, total: keyof typeof Statistics.fields): Watcher {
  return watch(
    deed,
    (world, { match, side }) => {
      world.columns(Statistics)[total][slotOf(match, Side[side])]++;
    },
    { borrowed: true },
  );
}
