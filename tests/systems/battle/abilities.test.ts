import { defineEvent, definePlugin, entity, u8, watch } from "tickloom";
import * as B from "tickloom/components/battle";
import { announce } from "tickloom/systems/battle";
import { expect, test } from "vitest";
import * as S from "./support.ts";
import { attack, blow, duel, IDLE, inflict, KNOCKOUT, onFoe, onSelf, raise } from "./support.ts";

const TAP = attack(blow(10));
const HARDEN = raise({ defence: 1 });
const RAIN = { kind: "weather", weather: "rain" };
const fired = (game: Awaited<ReturnType<typeof duel>>) =>
  game.heard(B.AbilityFired).map(({ creature }) => creature);

/** What the foe does to set off each event, as a move or a switch. */
const CAUSES: Record<string, object | "switch"> = {
  StageReached: IDLE,
  BattleFinished: KNOCKOUT,
  SwitchedIn: "switch",
  SwitchedOut: "switch",
  Fainted: onSelf(blow(999)),
  AbilityFired: onSelf(raise({ evasion: 1 })),
  MoveUsed: IDLE,
  MovePrevented: S.trick(inflict("flinch")),
  Missed: attack(blow(1), { accuracy: 1 }),
  MoveFailed: IDLE,
  Hit: TAP,
  Hurt: onSelf(blow(1)),
  Healed: onSelf(S.sequence(blow(1), { kind: "heal", share: [1, 2] })),
  ProtectionRaised: onSelf({ kind: "protect" }),
  StatusInflicted: S.trick(inflict("burn")),
  StatusCured: S.trick(S.sequence(inflict("burn"), { kind: "cure" })),
  StatChanged: onSelf(HARDEN),
  WeatherChanged: onSelf(RAIN),
  WeatherContinued: onSelf(RAIN),
  TerrainChanged: onSelf({ kind: "terrain", terrain: "mist" }),
  RoomChanged: onSelf({ kind: "room" }),
  HazardChanged: onSelf({ kind: "hazard", hazard: "web" }),
};

test.each(B.BATTLE_EVENTS.map(({ name }) => name))("an ability can answer %s", async (on) => {
  const cause = CAUSES[on];
  const ability = { on, whose: "any", effect: HARDEN };
  const ofFoe = { on: "StatChanged", effect: RAIN };
  const foe = { moves: [cause === "switch" ? IDLE : cause], ability: ofFoe };
  // Only the winner is left standing to answer the end of the battle.
  const isEnd = on === "BattleFinished";
  const game = await duel(isEnd ? { ...foe, ability } : [foe, {}], isEnd ? {} : { ability });
  const before = game.stage(isEnd ? "A0" : "B0", "defence");
  game.turn(cause === "switch" ? { to: 1 } : 0);
  expect(game.stage(isEnd ? "A0" : "B0", "defence")).toBeGreaterThan(before);
});

test.each(B.STAGES)("an ability of %s fires once a turn, in that stage", async (stage) => {
  const ability = { on: "StageReached", where: { stage }, effect: HARDEN };
  const game = await duel({ ability, moves: [KNOCKOUT] }, [{}, {}]);
  const stages: string[] = [];
  game.engine.watch(B.AbilityFired, () => stages.push(game.field.stage));
  game.turn().turn(0, { to: 1 });
  expect(stages).toEqual([stage]);
});

test("only the creatures on the field answer, the faster first", async () => {
  const ability = { on: "WeatherChanged", effect: HARDEN };
  const moves = [onSelf(RAIN), onSelf(S.sequence({ kind: "room" }, { ...RAIN, weather: "sun" }))];
  const game = await duel([{ ability, moves, speed: 50 }, { ability }], [{ ability }, { ability }]);
  expect(fired(game.turn(0))).toEqual(["B0", "A0"]);
  expect(fired(game.turn(1))).toEqual(["A0", "B0"]);
});

test("leads are both out before either answers, so the slower one's weather stays", async () => {
  const bringing = (weather: string) => ({ on: "SwitchedIn", effect: { ...RAIN, weather } });
  const game = await duel({ ability: bringing("sun") }, { ability: bringing("snow") });
  expect(game.story(B.SwitchedIn, B.AbilityFired)).toEqual([
    "SwitchedIn A0",
    "SwitchedIn B0",
    "AbilityFired A0",
    "AbilityFired B0",
  ]);
  expect(game.field.weather).toBe("snow");
});

test.each([
  [{}, 1],
  [{ whose: "foe" }, 2],
  [{ whose: "any" }, 3],
  [{ whose: "any", where: { contact: true } }, 1],
  [{ where: { move: "B0.0" } }, 1],
  [{ where: { contact: false } }, 0],
  [{ if: { hpBelow: [1, 2] } }, 0],
  [{ chance: 50 }, 0],
  [{ chance: 51 }, 1],
])("with %j, an ability answers %i of three hits", async (filter, count) => {
  const ability = { on: "Hit", effect: HARDEN, ...filter };
  const moves = [attack({ kind: "multiHit", hits: 2, effect: blow(1) })];
  const game = await duel({ ability, moves }, { moves: [attack(blow(1), { contact: true })] });
  expect(game.turn().stage("A0", "defence")).toBe(count);
});

test("an ability acts in time for the second move", async () => {
  const ability = { on: "Hit", effect: raise({ attack: 2 }) };
  const game = await duel({ moves: [{ power: 80 }] }, { ability, moves: [{ power: 80 }] });
  expect(game.turn().heard(B.Hit)).toMatchObject([{ amount: 34 }, { amount: 66 }]);
});

test("an ability that changes nothing does not show", async () => {
  const game = await duel({ ability: { on: "MoveUsed", effect: { kind: "heal", share: [1, 3] } } });
  expect(fired(game.turn())).toEqual([]);
  game.set("A0", { hp: 1 });
  expect(game.turn().heard(B.Healed)).toMatchObject([{ amount: 53, cause: "ability" }]);
});

test.each([
  ["Hit", "own", 120],
  ["Fainted", "own", 120],
  ["StageReached", "any", 160],
])("of %s (%s), a fainted creature's ability leaves its foe %i HP", async (on, whose, left) => {
  const where = on === "StageReached" ? { stage: "Ended" } : {};
  const ability = { on, whose, where, effect: onFoe(blow(40)) };
  const game = await duel({ moves: [KNOCKOUT] }, [{ ability }, {}]);
  expect(game.turn().hp("A0")).toEqual([left]);
});

test("two abilities that trigger each other end", async () => {
  const ability = { on: "Hurt", effect: onFoe(blow(1)) };
  const game = await duel({ ability, moves: [onSelf(blow(1))] }, { ability });
  expect(game.turn().story(B.Hurt, B.AbilityFired)).toEqual([
    "Hurt A0",
    "AbilityFired A0",
    "Hurt B0",
    "AbilityFired B0",
    "Hurt A0",
  ]);
  expect(game.turn().hp("A0", "B0")).toEqual([156, 158]);
});

test("two that answer every event with many more, and never run dry, end too", async () => {
  const flicker = S.sequence(raise({ attack: 1 }), raise({ attack: -1 }));
  const effect = { kind: "multiHit", hits: 10, effect: flicker };
  const ability = { on: "StatChanged", whose: "any", effect };
  const game = await duel({ ability, moves: [onSelf(HARDEN)] }, { ability });
  // Each answers the move, and then the other's 20 changes.
  expect([fired(game.turn()).length, game.field.turn]).toEqual([2 * (1 + 20), 2]);
});

test("a plugin watches the battle's events, and abilities answer a plugin's own", async () => {
  const Gong = defineEvent("Gong", { battle: entity(), loudness: u8() });
  const ring = watch(B.Hit, (world, { battle, amount }) =>
    announce(world, Gong, { battle, loudness: amount }),
  );
  const plugins = [definePlugin({ name: "gong", events: [Gong], watchers: [ring] })];
  const ability = { on: "Gong", where: { loudness: 10 }, effect: onFoe(blow(999)) };
  const game = await duel({ moves: [attack(blow(9)), TAP] }, { ability }, { plugins });
  expect([0, 1].map((slot) => game.turn(slot).field.result)).toEqual(["undecided", "second"]);
});
