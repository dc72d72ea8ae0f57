import { definePlugin } from "tickloom";
import * as data from "tickloom/components/football";
import { changePossession } from "./change-possession.ts";
import { checks } from "./checks.ts";
import { decide } from "./decide/index.ts";
import { gatherMatches } from "./game.ts";
import { keepTime, stopAtFullTime } from "./keep-time.ts";
import { lineUp } from "./line-up.ts";
import { move } from "./move.ts";
import { obeyControls } from "./obey-controls.ts";
import { referee, rulings } from "./referee.ts";
import { statistics } from "./statistics.ts";
import { tackle } from "./tackle.ts";
import { updateMovements } from "./update-movements.ts";
import { validate } from "./validate.ts";

/** Plays football matches, any number of them in one world. */
export const football = definePlugin({
  name: "football",
  setup: [lineUp],
  early: [gatherMatches],
  update: [
    decide,
    obeyControls,
    validate,
    tackle,
    changePossession,
    updateMovements,
    move,
    referee,
  ],
  late: [keepTime],
  watchers: [...rulings, ...statistics, stopAtFullTime],
  checks,
  tables: [data.Teams],
  components: [
    data.Match,
    data.Fixture,
    data.Pitch,
    data.MatchRules,
    data.Tactics,
    data.Statistics,
    data.Human,
    data.Finished,
    data.Ball,
    data.Player,
    data.Stats,
    data.PitchPosition,
    data.Movement,
    data.Decision,
    data.Action,
  ],
  events: [
    data.GoalEast,
    data.GoalWest,
    data.BallOut,
    data.Pass,
    data.PassCompleted,
    data.Shot,
    data.Save,
    data.Tackle,
    data.FullTime,
  ],
});
