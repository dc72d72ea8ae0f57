import { Ambusher, Hunter, Shy, Wanderer } from "tickloom/components/maze";
import { COLUMN_STEP, ROW_STEP } from "tickloom/systems/grid";
import { definePersonality } from "./mind.ts";

export const hunt = definePersonality(Hunter, (ghost) => {
  ghost.goTo(ghost.hero.column, ghost.hero.row);
});

export const ambush = definePersonality(Ambusher, (ghost, world) => {
  const { column, row, heading } = ghost.hero;
  const cells = world.columns(Ambusher).cellsAhead[ghost.id];
  ghost.goTo(column + cells * COLUMN_STEP[heading], row + cells * ROW_STEP[heading]);
});

export const wander = definePersonality(Wanderer, (ghost) => ghost.roam());

export const keepAway = definePersonality(Shy, (ghost, world) => {
  if (ghost.stepsToHero <= world.columns(Shy).within[ghost.id]) ghost.retreat();
  else ghost.goTo(ghost.hero.column, ghost.hero.row);
});
