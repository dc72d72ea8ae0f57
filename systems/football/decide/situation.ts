import { defineCache } from "tickloom";
import { Act, Side } from "tickloom/components/football";
import { forwardOf, type Game, games } from "../game.ts";
import { Point, Way } from "./geometry.ts";

export class Footballer extends Point {
  id = 0;
  isGoalkeeper = false;
  isStopped = false;
  isMarked = false;
  needsMan = false;
  /** While one person's turn is worked out: whether another person steers him. */
  isTaken = false;
  ballDistance = Number.NaN;
  /** Where he can first get to the ball, and in how many ticks. */
  readonly meeting = new Point();
  meetingTicks = Number.NaN;
}

/** A side's players, in a list that never shrinks so that it is never made again. */
export class Squad {
  readonly players: Footballer[] = [];
  size = 0;
  /** The two outfield players who can get to the ball soonest. */
  first: Footballer | undefined;
  second: Footballer | undefined;

  add(): Footballer {
    if (this.size === this.players.length) this.players.push(new Footballer());
    return this.players[this.size++];
  }

  find(id: number): Footballer | undefined {
    for (let index = 0; index < this.size; index++) {
      if (this.players[index].id === id) return this.players[index];
    }
    return undefined;
  }
}

/** Scratch space that all worlds share: it is filled anew for each match, and holds nothing after. */
const SQUADS = [new Squad(), new Squad()];

/**
 * One match as one side sees it: turned so that it attacks toward +x. Both sides then run the same
 * code on the same numbers, and neither can be favoured.
 */
export class Situation {
  match = 0;
  side = Side.west;
  us = SQUADS[0];
  them = SQUADS[1];
  carrier: Footballer | undefined;
  readonly ball = new Point();
  /** Its length is the ball's speed. */
  readonly roll = new Way();
  readonly ownGoal = new Point();
  readonly goal = new Point();
  /** Scratch space, which lasts until the next call that is given the situation. */
  readonly spot = new Point();
  readonly way = new Way();
  /** The best of the options weighed so far. */
  readonly best = { points: 0, intent: 0, target: 0, spot: new Point() };

  constructor(readonly game: Game) {}

  /** As West sees it. */
  read(match: number): void {
    const { state, player, position, movement, action, pitch, first, next } = this.game;
    const ball = state.ball.get(match);
    const carrier = state.carrier.get(match);
    this.match = match;
    this.side = Side.west;
    this.ball.x = position.x[ball];
    this.ball.y = position.y[ball];
    const mover = carrier || ball;
    this.roll.x = movement.x[mover];
    this.roll.y = movement.y[mover];
    this.roll.length = movement.speed[mover];
    this.goal.x = pitch.length[match] / 2;
    this.ownGoal.x = -this.goal.x;
    this.goal.y = this.ownGoal.y = 0;
    this.us.size = this.them.size = 0;
    this.carrier = undefined;
    for (let id = first[match]; id; id = next[id]) {
      const one = (player.side[id] === Side.west ? this.us : this.them).add();
      one.id = id;
      one.x = position.x[id];
      one.y = position.y[id];
      one.isGoalkeeper = player.isGoalkeeper[id] === 1;
      one.isStopped = action.act[id] === Act.stopped && action.ticks[id] > 0;
      one.isMarked = one.needsMan = one.isTaken = false;
      one.ballDistance = this.way.between(one, this.ball).length;
      if (id === carrier) this.carrier = one;
    }
  }

  /** Shows the same moment to East. */
  turnAround(): void {
    const { us, them, ball, roll } = this;
    this.side = Side.east;
    this.us = them;
    this.them = us;
    turnSquad(us);
    turnSquad(them);
    turn(ball);
    roll.x = -roll.x;
    roll.y = -roll.y;
  }

  get inPossession(): boolean {
    return this.game.state.possession[this.match] === this.side;
  }

  get ticksSinceTouch(): number {
    return this.game.state.ticksSinceTouch[this.match];
  }

  /** Whether the ball is loose and takes skill to stop. */
  get isBallFast(): boolean {
    return !this.carrier && this.roll.length > this.game.rules.easySpeed[this.match];
  }

  /** Writes a player's decision. No decision is read by another, so their order does not matter. */
  choose(me: Footballer, intent: number, spot: Point, target = 0): void {
    const { decision } = this.game;
    const forward = forwardOf(this.side);
    decision.intent[me.id] = intent;
    decision.x[me.id] = forward * spot.x;
    decision.y[me.id] = forward * spot.y;
    decision.target.set(me.id, target);
  }

  /** Keeps an option at `spot` if it beats the best so far. */
  weigh(points: number, intent: number, target = 0): void {
    const { best } = this;
    if (points <= best.points) return;
    best.points = points;
    best.intent = intent;
    best.target = target;
    best.spot.copy(this.spot);
  }

  forgetOptions(): void {
    this.best.points = -1;
    this.best.target = 0;
  }

  chooseBest(me: Footballer): void {
    this.choose(me, this.best.intent, this.best.spot, this.best.target);
  }

  /** Brings a point onto the pitch, far enough in that the ball can be carried there. */
  keepInside(point: Point): Point {
    const { pitch, rules } = this.game;
    const margin = rules.carryDistance[this.match];
    const endX = Math.max(0, this.goal.x - margin);
    const endY = Math.max(0, pitch.width[this.match] / 2 - margin);
    point.x = Math.max(-endX, Math.min(endX, point.x));
    point.y = Math.max(-endY, Math.min(endY, point.y));
    return point;
  }
}

export const situations = defineCache(
  "football situation",
  (world) => new Situation(world.cache(games)),
);

function turnSquad({ players, size }: Squad): void {
  for (let index = 0; index < size; index++) {
    turn(players[index]);
    turn(players[index].meeting);
  }
}

function turn(point: Point): void {
  point.x = -point.x;
  point.y = -point.y;
}
