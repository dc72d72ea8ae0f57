import { definePlugin } from "tickloom";
import * as data from "tickloom/components/battle";
import { checks } from "./checks.ts";
import { Move, Switch } from "./commands.ts";
import { withEffects } from "./effect.ts";
import { standardEffects } from "./effects/index.ts";
import { advanceBattles, stopOrWait } from "./stages.ts";
import { startDuels } from "./start.ts";

/** Turn-based battles between two teams of creatures. A scene starts one with a `Duel`. */
export const battle = withEffects(
  definePlugin({
    name: "battle",
    setup: [startDuels],
    update: [advanceBattles],
    late: [stopOrWait],
    commands: [Move, Switch],
    checks,
    tables: [data.Types, data.Species, data.Moves, data.Abilities, data.Trainers],
    components: [data.Duel, data.Battle, data.Side, data.Creature],
    events: data.BATTLE_EVENTS,
  }),
  standardEffects,
);

// Starting, playing and showing a battle
export { Move, Switch, sidesToChoose } from "./commands.ts";
export { defineEffect, withEffects } from "./effect.ts";
export type { Cast } from "./fight.ts";
export { heal, hurt, strike } from "./health.ts";
// Extending it
export {
  announce,
  damageRolls,
  effectivenessOf,
  forfeit,
  type Moment,
  seekStage,
} from "./outside.ts";
export { type Contender, sceneWithDuel, startBattle } from "./start.ts";
export { changeStat, cure, inflict } from "./statuses.ts";
// Teams
export { LONGEST_NAME, randomTrainer, type TeamProblem, teamProblems } from "./team.ts";
export { LARGEST_TEAM_FILE, readTeamFile, writeTeamFile } from "./team-file.ts";
