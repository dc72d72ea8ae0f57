import { definePlugin } from "tickloom";
import {
  Ambusher,
  Ate,
  Autopilot,
  Caught,
  Edible,
  GameOver,
  Ghost,
  GhostEaten,
  Hero,
  Hunter,
  Level,
  Lives,
  Maze,
  MazeRules,
  Score,
  Shy,
  Walker,
  Wanderer,
  Win,
} from "tickloom/components/maze";
import { grid } from "tickloom/systems/grid";
import { flyAutopilot } from "./autopilot.ts";
import { flowsHaveRoom, foodCanBeReached, ghostsCanGoHome, heroIsComplete } from "./checks.ts";
import { chooseModes } from "./choose-modes.ts";
import { eat } from "./eat.ts";
import { followFlow, paceGlides } from "./follow-flow.ts";
import { countDownSteps, keepTime } from "./keep-time.ts";
import { beginLevel, judge, leaveLevel, leaveTitle, Start } from "./levels.ts";
import { meetGhosts } from "./meet-ghosts.ts";
import { moveGhosts } from "./move-ghosts.ts";
import { moveHero, steerHero } from "./move-hero.ts";
import { ambush, hunt, keepAway, wander } from "./personalities.ts";

export { isBlinking } from "./keep-time.ts";
export { BestScore, type Outcome, Start } from "./levels.ts";
export { definePersonality, type Mind } from "./mind.ts";
export { pathOf } from "./pathfinder.ts";
export { addLives, addPoints, loseLife } from "./tally.ts";

/** A chase through a maze on a grid: a hero eats dots, and ghosts hunt the hero. */
export const maze = definePlugin({
  name: "maze",
  requires: [grid],
  components: [
    Hero,
    Autopilot,
    Walker,
    Lives,
    Score,
    Edible,
    Ghost,
    Hunter,
    Ambusher,
    Wanderer,
    Shy,
  ],
  resources: [MazeRules, Maze, Level],
  events: [Ate, GhostEaten, Caught, Win, GameOver],
  commands: [Start],
  checks: [heroIsComplete, foodCanBeReached, ghostsCanGoHome, flowsHaveRoom],
  setup: [beginLevel],
  // Personalities end this phase, so one from another plugin runs just where ours do.
  early: [
    leaveTitle,
    keepTime,
    countDownSteps,
    steerHero,
    flyAutopilot,
    moveHero,
    chooseModes,
    hunt,
    ambush,
    wander,
    keepAway,
  ],
  update: [followFlow, paceGlides, moveGhosts, eat, meetGhosts, judge, leaveLevel],
});
