import type { Point } from "./geometry.ts";
import type { Footballer, Situation } from "./situation.ts";

/**
 * Puts `situation.spot` at a player's place in the formation, which follows the ball as one block:
 * long and wide in attack, compact in defence.
 */
export function findPlace(situation: Situation, me: Footballer): Point {
  const { game, match, ball, spot, inPossession } = situation;
  const { tactics, pitch, player } = game;
  const pitchLength = pitch.length[match];
  const length = pitchLength * (inPossession ? tactics.attackLength : tactics.defenceLength)[match];
  const width =
    pitch.width[match] * (inPossession ? tactics.attackWidth : tactics.defenceWidth)[match];
  const push = inPossession ? tactics.attackPush[match] : -tactics.defenceDrop[match];
  const middle = ball.x * tactics.followAlong[match] + push * pitchLength;
  const farthest = Math.max(0, pitchLength * (0.5 - tactics.endMargin[match]) - length / 2);
  spot.x = Math.max(-farthest, Math.min(farthest, middle)) + (player.depth[me.id] - 0.5) * length;
  spot.y = ball.y * tactics.followAcross[match] + (player.across[me.id] * width) / 2;
  return spot;
}
