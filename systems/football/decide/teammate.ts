import { Intent } from "tickloom/components/football";
import { findPlace } from "./formation.ts";
import { shouldChase } from "./race.ts";
import type { Footballer, Situation } from "./situation.ts";

/** The golden ratio's fraction: its multiples spread evenly, so no two players dart together. */
const STAGGER = 0.618;

/** Receives a pass, chases a loose ball, or moves into space near his place in the formation. */
export function decideAsTeammate(situation: Situation, me: Footballer): void {
  const { game, match, carrier } = situation;
  if (game.state.receiver.get(match) === me.id) situation.choose(me, Intent.receive, me.meeting);
  // A fast ball is his own side's pass or shot, which he lets by.
  else if (!carrier && !situation.isBallFast && shouldChase(situation, me)) {
    situation.choose(me, Intent.chase, me.meeting);
  } else {
    findPlace(situation, me);
    dart(situation, me);
    backAwayFromOpponents(situation);
    situation.choose(me, Intent.support, situation.keepInside(situation.spot));
  }
}

/** Runs ahead and drops back, the more the further forward he plays, to shake off his marker. */
function dart({ game, match, spot }: Situation, me: Footballer): void {
  const { player, tactics, state } = game;
  const cycles =
    state.ticksPlayed[match] / tactics.dartTicks[match] + player.number[me.id] * STAGGER;
  const swing = 4 * Math.abs(cycles - Math.floor(cycles) - 0.5) - 1;
  spot.x += swing * player.depth[me.id] * tactics.dartLength[match];
}

function backAwayFromOpponents({ game, match, them, spot }: Situation): void {
  const radius = game.tactics.spaceRadius[match];
  const placeX = spot.x;
  const placeY = spot.y;
  for (let index = 0; index < them.size; index++) {
    const x = placeX - them.players[index].x;
    const y = placeY - them.players[index].y;
    const squared = x * x + y * y;
    if (squared >= radius * radius || squared === 0) continue;
    const push = (radius / Math.sqrt(squared) - 1) / 2;
    spot.x += x * push;
    spot.y += y * push;
  }
}
