import { defineCheck } from "tickloom";
import { Fixture, Human, Match, Pitch, Player } from "tickloom/components/football";

const ACTIONS = ["moveX", "moveY", "pass", "shoot"];

const fixturesHaveTeams = defineCheck(Fixture, (world, places) => {
  for (const id of world.query(Fixture)) {
    const { west, east } = world.read(id, Fixture);
    if (west && east && world.has(id, Match)) continue;
    places
      .entity(id)
      .report(
        'a Fixture needs "Match": {} beside it, and a row of Teams as both "west" and "east".',
      );
    return;
  }
});

const playersHaveMatches = defineCheck(Player, (world, places) => {
  const id = world.query(Player).find((id) => !world.has(world.get(id, Player).match, Match));
  if (id) places.entity(id).report('a Player\'s "match" must name an entity that has a Match.');
});

const carriersAreInTheirMatches = defineCheck(Match, (world, places) => {
  for (const match of world.query(Match)) {
    const { carrier } = world.get(match, Match);
    if (!carrier || (world.has(carrier, Player) && world.get(carrier, Player).match === match))
      continue;
    places
      .entity(match)
      .report(`the "carrier", ${world.describe(carrier)}, is not a Player of this match.`);
  }
});

const ballsAreNotShared = defineCheck(Match, (world, places) => {
  const taken = new Set([...world.query(Match), ...world.query(Player)]);
  for (const match of world.query(Match)) {
    const { ball } = world.get(match, Match);
    if (taken.has(ball)) {
      const advice = 'Leave "ball" out to get one.';
      places
        .entity(match)
        .report(`a Match needs a ball of its own, not ${world.describe(ball)}. ${advice}`);
      return;
    }
    if (ball) taken.add(ball);
  }
});

const goalsFitTheirPitches = defineCheck(Pitch, (world, places) => {
  const { width, goalWidth } = world.columns(Pitch);
  const id = world.query(Pitch).find((id) => goalWidth[id] > width[id]);
  if (!id) return;
  places
    .entity(id)
    .report(`a "goalWidth" of ${goalWidth[id]} does not fit a "width" of ${width[id]}.`);
});

const humansCanPlay = defineCheck(Human, (world, places) => {
  const missing = ACTIONS.filter((action) => !world.input.binds(action));
  for (const id of world.query(Human)) {
    const place = places.entity(id);
    const { match, seat } = world.read(id, Human);
    if (!world.has(match || id, Match))
      place.report('Human belongs on the entity that has the Match, or must name it as "match".');
    if (seat > world.input.players.length)
      place.report(`a Human in seat ${seat} needs the scene's "players" to be ${seat} or more.`);
    if (missing.length > 0)
      place.report(`a Human needs these in the scene's "input": ${missing.join(", ")}.`);
  }
});

export const checks = [
  fixturesHaveTeams,
  playersHaveMatches,
  carriersAreInTheirMatches,
  ballsAreNotShared,
  goalsFitTheirPitches,
  humansCanPlay,
];
