import { Intent } from "tickloom/components/football";
import { forwardOf } from "../game.ts";
import { FULL_MARKS } from "./geometry.ts";
import { clearnessOfLane } from "./lane.ts";
import type { Footballer, Situation } from "./situation.ts";

/** The ways that a carrier can run, as x and y: ahead, to the sides and, to turn away, back. */
const RUNS = new Float64Array([
  1, 0, 0.8, 0.6, 0.8, -0.6, 0.28, 0.96, 0.28, -0.96, -0.6, 0.8, -0.6, -0.8,
]);
/** How much a run gains from leading forward, and from going on as he is, which keeps him from dithering. */
const FORWARD_BONUS = 0.35;
const MOMENTUM_BONUS = 0.15;

/** Rates each shot, pass and run, and takes the best. */
export function decideAsCarrier(situation: Situation, me: Footballer): void {
  situation.forgetOptions();
  weighDrive(situation, me);
  weighRuns(situation, me);
  if (situation.ticksSinceTouch >= situation.game.tactics.settleTicks[situation.match]) {
    weighPasses(situation, me, Intent.pass);
    weighShots(situation);
  }
  situation.chooseBest(me);
}

/** Puts `situation.spot` in the goal: -1 is inside the right post, 0 the centre and 1 inside the left. */
export function aimAtGoal({ game, match, goal, spot }: Situation, post: number): void {
  spot.x = goal.x;
  spot.y = post * Math.max(0, game.pitch.goalWidth[match] / 2 - game.tactics.postMargin[match]);
}

export function weighShots(situation: Situation): void {
  const { game, match, way } = situation;
  for (let post = -1; post <= 1; post++) {
    aimAtGoal(situation, post);
    const clearness = clearnessOfLane(situation);
    const nearness = 1 - way.length / game.tactics.shootingRange[match];
    // From an angle the goal looks narrower, by the share of the way that leads forward.
    const rating = game.tactics.shotRating[match] * nearness * way.x;
    // The goalkeeper is near every lane, so a lane counts for less than it does for a pass.
    const openness = Math.sqrt(clearness * FULL_MARKS);
    // A hopeless shot can round to -0, which a call would box as garbage. Adding 0 makes it 0.
    situation.weigh(Math.round(rating * openness) + 0, Intent.shoot);
  }
}

/** Puts `situation.spot` where a teammate is heading. */
export function aimAtTeammate(situation: Situation, mate: Footballer): void {
  const { game, match, spot, side } = situation;
  const { movement, tactics } = game;
  const lead = forwardOf(side) * movement.speed[mate.id] * tactics.passLeadTicks[match];
  spot.x = mate.x + movement.x[mate.id] * lead;
  spot.y = mate.y + movement.y[mate.id] * lead;
  situation.keepInside(spot);
}

export function weighPasses(situation: Situation, me: Footballer, intent: number): void {
  const { game, match, us, way, spot, goal } = situation;
  const { passRating, progressRating, wingRating, returnPassShare, shortestPass, longestPass } =
    game.tactics;
  const myWayToGoal = way.between(me, goal).length;
  for (let index = 0; index < us.size; index++) {
    const mate = us.players[index];
    if (mate === me || mate.isStopped || mate.isGoalkeeper) continue;
    if (mate.ballDistance < shortestPass[match] || mate.ballDistance > longestPass[match]) continue;
    aimAtTeammate(situation, mate);
    const clearness = clearnessOfLane(situation);
    const wayToGoal = way.between(spot, goal).length;
    const progress = (myWayToGoal - wayToGoal) / longestPass[match];
    // Play is built up along the wings, and comes inside near the goal.
    const width =
      (Math.abs(spot.y) / game.pitch.width[match]) * 2 * Math.min(1, wayToGoal / goal.x);
    let rating = Math.max(
      0,
      passRating[match] + progressRating[match] * progress + wingRating[match] * width,
    );
    if (progress < 0 && mate.id === game.state.kicker.get(match)) rating *= returnPassShare[match];
    situation.weigh(Math.round(rating * clearness), intent, mate.id);
  }
}

function weighDrive(situation: Situation, me: Footballer): void {
  const { game, match, spot, goal } = situation;
  const { runLength, driveRating } = game.tactics;
  const way = situation.way.between(me, goal);
  spot.x = me.x + way.x * runLength[match];
  spot.y = me.y + way.y * runLength[match];
  situation.keepInside(spot);
  situation.weigh(Math.round(driveRating[match] * roomToRun(situation, me)), Intent.drive);
}

function weighRuns(situation: Situation, me: Footballer): void {
  const { game, match, spot, roll } = situation;
  const { runLength, runRating } = game.tactics;
  for (let index = 0; index < RUNS.length; index += 2) {
    const x = RUNS[index];
    const y = RUNS[index + 1];
    spot.x = me.x + x * runLength[match];
    spot.y = me.y + y * runLength[match];
    situation.keepInside(spot);
    const bonus = FORWARD_BONUS * x + MOMENTUM_BONUS * (x * roll.x + y * roll.y);
    situation.weigh(
      Math.round(runRating[match] * (1 + bonus) * roomToRun(situation, me)),
      Intent.run,
    );
  }
}

/** The lane to `situation.spot`, less if a line cuts it short or he has had the ball for long. */
function roomToRun(situation: Situation, me: Footballer): number {
  const { game, match, spot, way } = situation;
  const patience = game.tactics.patienceTicks[match];
  const clearness = clearnessOfLane(situation);
  const length = way.between(me, spot).length / game.tactics.runLength[match];
  return Math.round((clearness * length * patience) / (patience + situation.ticksSinceTouch));
}
