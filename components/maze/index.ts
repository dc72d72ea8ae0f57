export { Ate, Caught, GameOver, GhostEaten, Win } from "./events.ts";
export { Ambusher, Corner, Ghost, Hunter, Mode, Shy, Wanderer } from "./ghost.ts";
export { Autopilot, Edible, Food, Hero, Lives, Score, Walker } from "./hero.ts";
export { Level, Maze, MazeRules, State } from "./rules.ts";
