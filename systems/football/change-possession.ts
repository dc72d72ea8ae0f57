import { Act, Flight, Intent, PassCompleted, Save, Tackle } from "tickloom/components/football";
import { forEachMatch, type Game } from "./game.ts";

/** The ball, and with it possession, changes hands only when someone takes it. */
export const changePossession = forEachMatch("changePossession", (game, match) => {
  const taker = drawTaker(game, match);
  if (!taker) return;
  announceTake(game, match, taker);
  game.giveBall(match, taker);
  faceBall(game, match, taker);
});

/** Each new taker replaces the last with a chance of one in their number, which is fair to all. */
function drawTaker({ action, first, next, world }: Game, match: number): number {
  let winner = 0;
  let takers = 0;
  for (let id = first[match]; id; id = next[id]) {
    if (action.act[id] !== Act.take) continue;
    takers++;
    if (takers === 1 || world.random.integer(1, takers) === 1) winner = id;
  }
  return winner;
}

function announceTake(game: Game, match: number, taker: number): void {
  const { state, decision, player } = game;
  const flight = state.flight[match];
  const keepsPossession = player.side[taker] === state.possession[match];
  if (decision.intent[taker] === Intent.tackle) game.announce(Tackle, match, taker);
  else if (flight === Flight.shot && decision.intent[taker] === Intent.save) {
    game.announce(Save, match, taker);
  } else if (flight === Flight.pass && keepsPossession && taker !== state.kicker.get(match)) {
    game.announce(PassCompleted, match, taker);
  }
}

/** So that the ball is already ahead of him, and does not jump. */
function faceBall({ state, position, movement }: Game, match: number, id: number): void {
  const ball = state.ball.get(match);
  const x = position.x[ball] - position.x[id];
  const y = position.y[ball] - position.y[id];
  const distance = Math.sqrt(x * x + y * y);
  if (distance === 0) return;
  movement.x[id] = x / distance;
  movement.y[id] = y / distance;
}
