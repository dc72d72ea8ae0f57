import { Engine, type Scene, type World } from "tickloom";
import { Match, PitchPosition, Player, Statistics } from "tickloom/components/football";

/** Totals over many matches, both sides together unless named. */
export interface Season {
  readonly matches: number;
  westWins: number;
  eastWins: number;
  goals: number;
  passes: number;
  completedPasses: number;
  shots: number;
  saves: number;
  tackles: number;
  /** The longest that the ball was loose with no touch, in any match. */
  untouchedSeconds: number;
  /** Looks at the pitch, one a second, and the players near the ball in all of them. */
  looks: number;
  nearBall: number;
}

export const NEAR_BALL = 50;
const COUNTED = ["passes", "completedPasses", "shots", "saves", "tackles"] as const;

/** Plays a scene's one match to full time with each seed from 1 up. */
export function playSeason(scene: Scene, matches: number): Season {
  const results = {
    westWins: 0,
    eastWins: 0,
    goals: 0,
    untouchedSeconds: 0,
    looks: 0,
    nearBall: 0,
  };
  const season = {
    matches,
    ...results,
    passes: 0,
    completedPasses: 0,
    shots: 0,
    saves: 0,
    tackles: 0,
  };
  for (let seed = 1; seed <= matches; seed++) playMatch(new Engine(scene, { seed }), season);
  return season;
}

function playMatch(engine: Engine, season: Season): void {
  const { world } = engine;
  const match = world.only(Match);
  const { carrier, ticksSinceTouch } = world.columns(Match);
  while (engine.step() === 1) {
    if (world.tick % world.scene.tickRate === 0) countCrowd(world, match, season);
    if (carrier.get(match)) continue;
    const seconds = ticksSinceTouch[match] * world.deltaTime;
    season.untouchedSeconds = Math.max(season.untouchedSeconds, seconds);
  }
  const [west, east] = world.read(match, Match).goals;
  season.goals += west + east;
  if (west > east) season.westWins++;
  if (east > west) season.eastWins++;
  const statistics = world.read(match, Statistics);
  for (const name of COUNTED) season[name] += statistics[name][0] + statistics[name][1];
}

function countCrowd(world: World, match: number, season: Season): void {
  const { x, y } = world.columns(PitchPosition);
  const { ball } = world.get(match, Match);
  const isNear = (id: number) => Math.hypot(x[id] - x[ball], y[id] - y[ball]) <= NEAR_BALL;
  season.looks++;
  season.nearBall += world.query(Player).filter(isNear).length;
}
