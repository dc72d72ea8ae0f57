import { defineComponent, definePlugin, u8 } from "tickloom";
import { COLUMN_STEP, ROW_STEP } from "tickloom/systems/grid";
import { definePersonality, maze } from "tickloom/systems/maze";

const Stalker = defineComponent("Stalker", { cellsBehind: u8(2) });

const stalk = definePersonality(Stalker, (ghost, world) => {
  const { column, row, heading } = ghost.hero;
  const cells = ghost.stepsToHero > 3 ? world.get(ghost.id, Stalker).cellsBehind : 0;
  ghost.goTo(column - cells * COLUMN_STEP[heading], row - cells * ROW_STEP[heading]);
});

export const stalkers = definePlugin({
  name: "stalkers",
  requires: [maze],
  components: [Stalker],
  early: [stalk],
});
