import * as B from "tickloom/components/battle";
import { describe, expect, test } from "vitest";
import { attack, blow, duel, IDLE, inflict, KNOCKOUT, trick } from "./support.ts";

const onField = (effect: object) => trick(effect, { target: "field" });
const AIRBORNE = { types: ["Wind"] };

test.each([
  [{ kind: "weather", weather: "rain" }, "weatherTurns", B.WeatherChanged, { weather: "none" }],
  [{ kind: "terrain", terrain: "mist" }, "terrainTurns", B.TerrainChanged, { terrain: "none" }],
  [{ kind: "room" }, "roomTurns", B.RoomChanged, { reversed: false }],
] as const)("%j lasts five turns from when it begins", async (effect, turns, event, ending) => {
  const game = await duel({ moves: [IDLE, onField(effect)] });
  game.turn().turn().turn(1);
  expect(game.over(4, () => game.field[turns])).toEqual([3, 2, 1, 0]);
  expect(game.heard(event)).toMatchObject([ending]);
  expect(game.field).toMatchObject({ weather: "none", terrain: "none" });
});

test.each([
  ["weather", "sun", "rain"],
  ["terrain", "mist", "aura"],
] as const)("the same %s again fails, and another starts afresh", async (kind, first, second) => {
  const game = await duel({ moves: [first, second].map((it) => onField({ kind, [kind]: it })) });
  expect(game.turn().turn().field[`${kind}Turns`]).toBe(3);
  expect(game.turn(1).field).toMatchObject({ [kind]: second, [`${kind}Turns`]: 4 });
});

test("a second room undoes the first", async () => {
  const game = await duel({ moves: [onField({ kind: "room" })] });
  expect(game.over(2, () => game.field.roomTurns)).toEqual([4, 0]);
});

test("sand wears down all but some types, on four of its five turns", async () => {
  const moves = [onField({ kind: "weather", weather: "sand" })];
  const game = await duel({ types: ["Stone"], moves });
  game.over(5, () => {});
  expect(game.hp("A0", "B0")).toEqual([160, 120]);
});

test("nothing freezes in the sun", async () => {
  const game = await duel(
    { moves: [trick(inflict("freeze"))] },
    {},
    { battle: { weather: "sun" } },
  );
  expect(game.turn().of("B0").status).toBe("none");
});

test.each([
  ["meadow", "heals", IDLE, "Healed B0", true],
  ["charge", "keeps awake", trick(inflict("sleep")), "StatusInflicted B0", false],
  ["mist", "keeps from a status", trick(inflict("burn")), "StatusInflicted B0", false],
  ["mist", "keeps from confusion", trick(inflict("confusion")), "StatusInflicted B0", false],
  ["aura", "shields from priority", attack(blow(1), { priority: 1 }), "Hit B0", false],
] as const)("%s %s only the grounded", async (terrain, _, move, line, ifGrounded) => {
  const happensTo = async (foe: object) => {
    const game = await duel({ moves: [move] }, foe, { battle: { terrain } });
    game.set("B0", { hp: 100 });
    return game.turn().story().includes(line);
  };
  expect([await happensTo({}), await happensTo(AIRBORNE)]).toEqual([ifGrounded, !ifGrounded]);
});

describe("hazards", () => {
  async function enterOver(hazard: string, layers: number, types: string[]) {
    const game = await duel({ moves: [onField({ kind: "hazard", hazard }), IDLE] }, [
      {},
      { types },
    ]);
    game.over(layers, () => {});
    return game.turn(1, { to: 1 });
  }

  test.each([
    ["shards", 2, ["Plain"], { hp: 140 }],
    ["shards", 1, ["Fire", "Wind"], { hp: 80 }],
    ["shards", 1, ["Metal"], { hp: 150 }],
    ["caltrops", 1, ["Plain"], { hp: 140 }],
    ["caltrops", 2, ["Plain"], { hp: 134 }],
    ["caltrops", 4, ["Plain"], { hp: 120 }],
    ["caltrops", 3, ["Wind"], { hp: 160 }],
    ["barbs", 1, ["Plain"], { status: "poison" }],
    ["barbs", 3, ["Plain"], { status: "badPoison" }],
    ["barbs", 1, ["Wind"], { status: "none" }],
    ["web", 2, ["Plain"], { stages: [0, 0, 0, 0, -1, 0, 0] }],
    ["web", 1, ["Wind"], { stages: [0, 0, 0, 0, 0, 0, 0] }],
  ])("%s, laid %i times, leaves %j with %j", async (hazard, layers, types, state) => {
    expect((await enterOver(hazard, layers, types)).of("B1")).toMatchObject(state);
  });

  test("a grounded Venom creature takes the barbs away", async () => {
    const [grounded, flying] = [["Venom"], ["Venom", "Wind"]];
    expect((await enterOver("barbs", 2, grounded)).side(1).hazards).toEqual([0, 0, 0, 0]);
    expect((await enterOver("barbs", 2, flying)).side(1).hazards).toEqual([0, 0, 2, 0]);
  });

  test("clearing takes them from the user's side alone", async () => {
    const moves = [onField({ kind: "hazard", hazard: "web" }), onField({ kind: "clearHazards" })];
    const game = await duel({ moves }, { moves });
    expect(game.turn().turn(1, 0).heard(B.HazardChanged)).toMatchObject([
      { side: 0, hazard: "web", layers: 0 },
      { side: 0, hazard: "web", layers: 1 },
    ]);
    expect(game.side(1).hazards).toEqual([0, 0, 0, 1]);
  });

  test("a replacement that falls to them is replaced in turn", async () => {
    const moves = [onField({ kind: "hazard", hazard: "shards" }), KNOCKOUT];
    const game = await duel({ moves }, [{}, {}, {}]);
    game.set("B1", { hp: 5 });
    game.turn().turn(1).turn(0, { to: 1 });
    expect(game.heard(B.Fainted)).toMatchObject([{ creature: "B1", cause: "shards" }]);
    expect([game.turn(0, { to: 2 }).active, game.field.turn]).toEqual([["A0", "B2"], 3]);
  });
});
