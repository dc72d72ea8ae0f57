export {
  BallOut,
  FullTime,
  GoalEast,
  GoalWest,
  Pass,
  PassCompleted,
  Save,
  Shot,
  Tackle,
} from "./events.ts";
export {
  Ball,
  Finished,
  Fixture,
  Flight,
  Human,
  Match,
  Request,
  Side,
  Statistics,
  Teams,
} from "./match.ts";
export { Act, Action, Decision, Intent, Movement, PitchPosition, Player, Stats } from "./player.ts";
export { MatchRules, Pitch, Tactics } from "./rules.ts";
