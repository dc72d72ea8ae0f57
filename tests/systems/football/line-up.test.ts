import { hashWorld, type SceneSource } from "tickloom";
import {
  Action,
  Decision,
  Finished,
  Match,
  Movement,
  PitchPosition,
  Player,
  Stats,
} from "tickloom/components/football";
import { expect, test } from "vitest";
import { play } from "../../support/play.ts";

const Teams = { Five: { formation: [2, 2], pace: 80 }, Eleven: { formation: [4, 3, 3] } };
const FIXTURE = { Match: {}, Fixture: { west: "Five", east: "Eleven" } };

function sceneWith(...entities: object[]) {
  const entries = entities.map((components, index) => ({ name: `e${index}`, components }));
  return {
    plugins: ["football"],
    capacity: 100,
    tables: { Teams },
    entities: entries,
  } as SceneSource;
}

test("a fixture brings on teams of any size, numbered, each in its own half with one goalkeeper", async () => {
  const { world } = await play(sceneWith(FIXTURE));
  const players = [...world.query(Player)].map((id) => ({
    ...world.read(id, Player),
    ...world.read(id, Stats),
    ...world.read(id, PitchPosition),
  }));
  const [west, east] = ["west", "east"].map((side) => players.filter((it) => it.side === side));
  expect(west.map(({ number }) => number)).toEqual([1, 2, 3, 4, 5]);
  expect(east).toHaveLength(11);
  expect(west.every(({ x, pace }) => x < 0 && pace === 80)).toBe(true);
  expect(east.every(({ x, pace }) => x > 0 && pace === 50)).toBe(true);
  expect(players.filter((it) => it.isGoalkeeper).map(({ number }) => number)).toEqual([1, 1]);
});

test("a toss decides who kicks off", async () => {
  const entities = [
    { count: 200, components: { Match: {}, Fixture: { west: "Five", east: "Five" } } },
  ];
  const { world } = await play({ plugins: ["football"], tables: { Teams }, entities });
  const byWest = world.query(Match).filter((id) => world.get(id, Match).possession === "west");
  expect(Math.abs(byWest.length - 100)).toBeLessThan(22);
});

test("matches share a world with rules of their own, and the last to finish stops the run", async () => {
  const engine = await play(
    sceneWith(
      { ...FIXTURE, MatchRules: { seconds: 1 } },
      { ...FIXTURE, MatchRules: { seconds: 2 } },
    ),
  );
  const { world } = engine;
  engine.step(60);
  expect([[...world.query(Finished)], engine.status]).toEqual([[world.named("e0")], "running"]);
  expect(engine.step(1000)).toBe(60);
  expect([...world.query(Match)].map((id) => world.get(id, Match).ticksPlayed)).toEqual([60, 120]);
  expect(engine.outcome).toMatchObject({ draws: 2 });
});

test("a seed always gives the same match, and another seed a different one", async () => {
  const positionsWith = async (seed: number) => {
    const engine = await play(sceneWith(FIXTURE), { seed });
    engine.step(600);
    return { hash: hashWorld(engine.world), x: [...engine.world.columns(PitchPosition).x] };
  };
  expect(await positionsWith(3)).toEqual(await positionsWith(3));
  expect((await positionsWith(3)).x).not.toEqual((await positionsWith(4)).x);
});

test("when the carrier is sent off, someone else fetches the ball", async () => {
  const engine = await play(sceneWith(FIXTURE));
  const state = () => engine.world.read(engine.world.named("e0"), Match);
  engine.edit((world) => world.despawn(state().carrier));
  engine.step();
  expect(state().carrier).toBe(0);
  while (!state().carrier && engine.tick < 200) engine.step();
  expect(state().carrier).not.toBe(0);
});

test("a player who is brought on later plays once he has all his parts", async () => {
  const engine = await play(sceneWith(FIXTURE));
  const { world } = engine;
  let id = 0;
  engine.edit(() => {
    id = world.spawn(Player({ match: world.named("e0") }), PitchPosition({ x: 100, y: 190 }));
  });
  engine.step(10);
  expect(world.get(id, PitchPosition).y).toBe(190);
  engine.edit(() => {
    for (const part of [Stats, Movement, Decision, Action]) world.add(id, part);
  });
  engine.step(10);
  expect(world.get(id, PitchPosition).y).toBeLessThan(190);
});

test.each([
  [[{ Fixture: FIXTURE.Fixture }], 'a Fixture needs "Match"'],
  [[{ Match: {}, Fixture: { west: "Five" } }], 'a row of Teams as both "west" and "east"'],
  [[{ Match: {}, Fixture: { west: "Five", east: "Elven" } }], 'Did you mean "Eleven"?'],
  [[{ Player: {} }], "must name an entity that has a Match"],
  [
    [{ Match: { carrier: "e2" } }, { Match: {} }, { Player: { match: "e1" } }],
    "is not a Player of this match",
  ],
  [[{ Match: { carrier: "e1" } }, {}], "is not a Player of this match"],
  [[{ Match: { ball: "e2" } }, { Match: { ball: "e2" } }, {}], "needs a ball of its own"],
  [[{ Match: { ball: "e1" } }, { Player: { match: "e0" } }], "needs a ball of its own"],
  [[{ Match: {}, Pitch: { width: 50 } }], '"goalWidth" of 72 does not fit a "width" of 50'],
  [[{ ...FIXTURE, Human: {} }], "moveX, moveY, pass, shoot"],
  [[{ Human: {} }], "Human belongs on the entity that has the Match"],
  [[{ ...FIXTURE, MatchRules: { passChance: 70 } }], "passChance"],
])("%j is refused with its cause", async (entities, message) => {
  await expect(play(sceneWith(...entities))).rejects.toThrow(message);
});
