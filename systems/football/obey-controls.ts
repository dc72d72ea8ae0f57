import { defineSystem, type PlayerInput } from "tickloom";
import { Finished, Human, Intent, Side } from "tickloom/components/football";
import { aimAtGoal, aimAtTeammate, weighShots } from "./decide/carrier.ts";
import { FULL_MARKS } from "./decide/geometry.ts";
import { survey } from "./decide/index.ts";
import { clearnessOfLane } from "./decide/lane.ts";
import { tryTackle } from "./decide/opponent.ts";
import { rank } from "./decide/race.ts";
import { type Footballer, type Situation, situations } from "./decide/situation.ts";
import { forwardOf } from "./game.ts";
import { type Person, pickPlayer } from "./switch-player.ts";

/** As the side sees it, with a length of at most 1. */
type Stick = { readonly x: number; readonly y: number; readonly length: number };
type Input = Pick<PlayerInput, "axis" | "held" | "pressed">;

/** How far the stick must lean across the pitch to pick a post. */
const POST_LEAN = 0.35;
/** What counts in the choice of a receiver, against 1 for being straight where the stick points. */
const CLEAR_LANE_WEIGHT = 0.25;
const NEARNESS_WEIGHT = 0.7;
const PERSON_WEIGHT = 0.2;

/** Replaces the decision of each player whom a person is steering. The computer has all the rest. */
export const obeyControls = defineSystem({
  name: "obeyControls",
  run(world) {
    const people = world.query(Human);
    for (let index = 0; index < people.length; index++) {
      const id = people[index];
      const human = world.get(id, Human);
      const match = human.match || id;
      if (world.has(match, Finished)) continue;
      if (human.seat > 0 && !world.input.player(human.seat).isPresent) {
        human.player = human.passTarget = 0;
        continue;
      }
      const situation = world.cache(situations);
      survey(situation, match);
      if (Side[human.side] === Side.east) situation.turnAround();
      noteTeammates(situation, id);
      steer(situation, human, human.seat > 0 ? world.input.player(human.seat) : world.input);
    }
  },
});

/** Nobody is switched to a player whom another person steers. */
function noteTeammates({ game: { world }, us }: Situation, person: number): void {
  const people = world.query(Human);
  const steered = world.columns(Human).player;
  for (let index = 0; index < people.length; index++) {
    const taken = people[index] === person ? undefined : us.find(steered.get(people[index]));
    if (taken) taken.isTaken = true;
  }
  rank(us);
}

function steer(situation: Situation, human: Person, input: Input): void {
  rememberKick(situation, human, input);
  const me = pickPlayer(situation, human, input.pressed("pass") && !situation.inPossession);
  human.player = me ? me.id : 0;
  human.passTarget = 0;
  if (!me || me.isStopped) return;
  const stick = readStick(situation, input);
  if (me === situation.carrier) playBall(situation, me, human, stick);
  else {
    const isSentToBall = input.held("shoot") && !situation.inPossession;
    playOffBall(situation, me, stick, isSentToBall || isClosingIn(situation, me, human, stick));
  }
}

/** A press just before the ball arrives is a first-time kick, not a lost one. */
function rememberKick(situation: Situation, human: Person, input: Input): void {
  if (human.requestTicksLeft > 0) human.requestTicksLeft--;
  if (human.requestTicksLeft === 0 || !situation.inPossession) human.request = "none";
  const request = input.pressed("shoot") ? "shoot" : input.pressed("pass") ? "pass" : "none";
  if (request === "none" || !situation.inPossession) return;
  human.request = request;
  human.requestTicksLeft = human.kickMemory;
}

function readStick({ side }: Situation, input: Input): Stick {
  const x = forwardOf(side) * input.axis("moveX");
  const y = forwardOf(side) * input.axis("moveY");
  const length = Math.sqrt(x * x + y * y);
  return length > 1 ? { x: x / length, y: y / length, length: 1 } : { x, y, length };
}

function playBall(situation: Situation, me: Footballer, human: Person, stick: Stick): void {
  weighReceivers(situation, me, stick);
  human.passTarget = situation.best.target;
  if (human.request === "shoot") shoot(situation, me, stick);
  else if (human.request === "pass" && human.passTarget) situation.chooseBest(me);
  else follow(situation, me, stick);
  human.request = "none";
}

/** Favours the teammate whom the stick points at or, if it is let go, whom the carrier faces. */
function weighReceivers(situation: Situation, me: Footballer, stick: Stick): void {
  const { game, match, us, way, roll } = situation;
  const x = stick.length > 0 ? stick.x / stick.length : roll.x;
  const y = stick.length > 0 ? stick.y / stick.length : roll.y;
  situation.forgetOptions();
  for (let index = 0; index < us.size; index++) {
    const mate = us.players[index];
    if (mate === me || mate.isGoalkeeper) continue;
    aimAtTeammate(situation, mate);
    const clearness = clearnessOfLane(situation) / FULL_MARKS;
    const nearness = Math.max(0, 1 - way.length / (2 * game.tactics.longestPass[match]));
    const alignment = 1 + way.x * x + way.y * y;
    const rating = alignment + CLEAR_LANE_WEIGHT * clearness + NEARNESS_WEIGHT * nearness;
    const favour = mate.isTaken ? PERSON_WEIGHT : 0;
    situation.weigh(Math.round((rating + favour) * FULL_MARKS), Intent.pass, mate.id);
  }
}

/** At the post that the stick leans to, or else wherever the computer would. */
function shoot(situation: Situation, me: Footballer, stick: Stick): void {
  const post = Math.abs(stick.y) >= POST_LEAN ? Math.sign(stick.y) : 0;
  situation.forgetOptions();
  aimAtGoal(situation, post);
  situation.weigh(0, Intent.shoot);
  if (post === 0) weighShots(situation);
  situation.chooseBest(me);
}

/** He tackles and takes whatever comes within reach, and meets a pass by himself. */
function playOffBall(situation: Situation, me: Footballer, stick: Stick, isChasing: boolean): void {
  const { game, match, carrier, inPossession } = situation;
  if (game.state.receiver.get(match) === me.id || tryTackle(situation, me)) return;
  const leavesBall = inPossession && (carrier || situation.isBallFast);
  if (isChasing && !leavesBall)
    situation.choose(me, carrier ? Intent.press : Intent.chase, me.meeting);
  else follow(situation, me, stick, carrier || leavesBall ? Intent.run : Intent.chase);
}

/** The last few steps to the ball are too quick for a person, who need only head the right way. */
function isClosingIn(situation: Situation, me: Footballer, human: Person, stick: Stick): boolean {
  const way = situation.way.between(me, situation.ball);
  return way.length <= human.assistRadius && way.x * stick.x + way.y * stick.y > 0;
}

function follow(situation: Situation, me: Footballer, stick: Stick, intent = Intent.run): void {
  const { game, match, spot } = situation;
  // Nearer than this he would brake, which is what makes a half-pushed stick a walk.
  const stride = game.rules.brakingDistance[match];
  spot.x = me.x + stick.x * stride;
  spot.y = me.y + stick.y * stride;
  situation.choose(me, intent, spot);
}
