import { type Component, defineSystem, type World } from "tickloom";
import {
  Action,
  Ball,
  Decision,
  Fixture,
  Match,
  MatchRules,
  Movement,
  Pitch,
  PitchPosition,
  Player,
  Side,
  Statistics,
  Stats,
  Tactics,
  Teams,
} from "tickloom/components/football";
import { games } from "./game.ts";
import { kickOff } from "./kick-off.ts";

const MATCH_PARTS: Component[] = [Pitch, MatchRules, Tactics, Statistics];
const PLAYER_PARTS: Component[] = [Stats, PitchPosition, Movement, Decision, Action];
/** The wide players of a line stand this much of the formation's depth nearer its middle. */
const WING_BEND = 0.12;

/** Brings on the teams and the balls, adds whatever the scene left at its defaults, and tosses the coin. */
export const lineUp = defineSystem({
  name: "lineUp",
  run(world) {
    for (const match of world.query(Match)) prepareMatch(world, match);
    for (const id of world.query(Player)) for (const part of PLAYER_PARTS) world.add(id, part);
    const game = world.cache(games);
    game.gather();
    for (const match of world.query(Match, Fixture)) {
      kickOff(game, match, world.random.chance(0.5) ? Side.west : Side.east);
    }
  },
});

function prepareMatch(world: World, match: number): void {
  for (const part of MATCH_PARTS) world.add(match, part);
  if (world.has(match, Fixture)) {
    bringOn(world, match, "west");
    bringOn(world, match, "east");
  }
  const state = world.get(match, Match);
  state.ball ||= world.spawn();
  world.add(state.ball, Ball, { match });
  world.add(state.ball, PitchPosition);
  world.add(state.ball, Movement);
  if (state.carrier) state.possession = world.get(state.carrier, Player).side;
}

function bringOn(world: World, match: number, side: keyof typeof Side): void {
  const team = world.table(Teams).at(world.columns(Fixture)[side][match]);
  const { formation, pace, passing, shooting, tackling } = team;
  const stats = Stats({ pace, passing, shooting, tackling });
  let number = 1;
  world.spawn(Player({ match, side, number, isGoalkeeper: true, depth: 0 }), stats);
  formation.forEach((count, line) => {
    const lineDepth = formation.length === 1 ? 0.5 : line / (formation.length - 1);
    for (let place = 0; place < count; place++) {
      const across = (2 * place + 1 - count) / (count + 0.5);
      const depth = lineDepth + (1 - 2 * lineDepth) * WING_BEND * Math.abs(across);
      world.spawn(Player({ match, side, number: ++number, depth, across }), stats);
    }
  });
}
