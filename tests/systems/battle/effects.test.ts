import * as B from "tickloom/components/battle";
import { describe, expect, test } from "vitest";
import vampires from "./siphon.ts";
import * as S from "./support.ts";
import { attack, blow, duel, IDLE, inflict, onSelf, raise, sequence, trick } from "./support.ts";

const DAMAGE = { kind: "damage" };
const strike = (more = {}) => attack(DAMAGE, { power: 80, ...more });

describe("damage", () => {
  // Power 80 between equal stats comes to 37 before the roll.
  test.each([
    ["typeless", null, ["Plain"], 34, 1],
    ["of the user's type", "Water", ["Plain"], 51, 1],
    ["effective twice over", "Fire", ["Leaf", "Insect"], 136, 4],
    ["resisted", "Fire", ["Water"], 17, 0.5],
  ])("a move that is %s", async (_, type, types, amount, effectiveness) => {
    const game = await duel({ types: ["Water"], moves: [strike({ type })] }, { types });
    const hit = { creature: "B0", amount, effectiveness, hp: 160 - amount, critical: false };
    expect(game.turn().heard(B.Hit)).toMatchObject([hit]);
  });

  test("an immune foe takes neither the damage nor what comes with it", async () => {
    const move = attack(sequence(blow(10), inflict("burn")), { type: "Plain" });
    const game = await duel({ moves: [move] }, { types: ["Spirit"] });
    expect(game.turn().heard(B.MoveFailed)[0]).toMatchObject({ creature: "A0", reason: "immune" });
    expect(game.of("B0")).toMatchObject({ hp: 160, status: "none" });
  });

  test.each([
    [0, 1 / 24],
    [1, 1 / 8],
    [2, 1 / 2],
  ])("at critical stage %i, a hit is critical with the chance %f", async (criticalStage, odds) => {
    const game = await duel({ moves: [attack({ ...DAMAGE, criticalStage }, { power: 20 })] });
    const isCritical = (luck: number) =>
      Object.assign(game, { luck }).turn().heard(B.Hit)[0].critical;
    expect([isCritical(odds - 0.001), isCritical(odds)]).toEqual([true, false]);
  });

  test.each([
    ["targetWeight", 9.9, 20],
    ["targetWeight", 10, 40],
    ["targetWeight", 199.9, 100],
    ["targetWeight", 200, 120],
    ["weightRatio", 50.1, 40],
    ["weightRatio", 50, 60],
    ["weightRatio", 20, 120],
    ["weightRatio", 1, 120],
  ])("power by %s, for 100 kg against %f, is %i", async (power, weight, expected) => {
    const moves = [attack({ ...DAMAGE, power }), attack({ ...DAMAGE, power: expected })];
    const game = await duel({ weight: 100, moves }, { weight });
    const [worked, written] = [0, 1].map((slot) => game.turn(slot).heard(B.Hit)[0].amount);
    expect(worked).toBe(written);
  });
});

test.each([
  [blow(25), 75],
  [blow("level"), 50],
  [blow([1, 8]), 80],
  [{ ...blow([1, 3]), of: "hp" }, 67],
  [blow([1, 999]), 99],
])("fixed damage %j leaves %i of 100 HP", async (effect, left) => {
  const game = await duel({ moves: [attack(effect)] });
  game.set("B0", { hp: 100 });
  expect(game.turn().hp("B0")).toEqual([left]);
});

const HALF = [1, 2];
const twice = (effect: object) => ({ kind: "multiHit", hits: 2, effect });

test.each([
  ["drain gives a rounded share", sequence(blow(25), { kind: "drain", share: HALF }), 113],
  ["drain counts only the HP there was", sequence(blow(999), { kind: "drain", share: HALF }), 130],
  ["drain stops at full HP", sequence(blow(50), { kind: "drain", share: [2, 1] }), 160],
  ["drain after several hits", sequence(twice(blow(10)), { kind: "drain", share: HALF }), 110],
  ["drain with each hit", twice(sequence(blow(10), { kind: "drain", share: HALF })), 110],
  ["drain without damage", { kind: "drain", share: HALF }, 100],
  ["recoil by damage", sequence(blow(50), { kind: "recoil", share: [1, 4] }), 87],
  ["recoil by full HP", sequence(blow(1), { kind: "recoil", share: [1, 4], of: "maxHp" }), 60],
  ["healing", { kind: "target", who: "self", effect: { kind: "heal", share: [1, 4] } }, 140],
  ["a blow at itself", { kind: "target", who: "self", effect: blow(30) }, 70],
])("%s", async (_, effect, left) => {
  const game = await duel({ moves: [attack(effect)] });
  game.set("A0", { hp: 100 });
  game.set("B0", { hp: 60 });
  expect(game.turn().hp("A0")).toEqual([left]);
});

test("a move that changes nothing has failed, and still costs its PP", async () => {
  const game = await duel({ moves: [onSelf({ kind: "heal", share: HALF })] });
  expect(game.turn().heard(B.MoveFailed)[0]).toMatchObject({ creature: "A0", reason: "useless" });
  expect(game.of("A0").pp[0]).toBe(9);
});

test("a move at a foe that has already fallen has no target", async () => {
  const game = await duel([{ moves: [onSelf(blow(999))] }, {}], { moves: [attack(blow(1))] });
  expect(game.turn().heard(B.MoveFailed)).toMatchObject([{ creature: "B0", reason: "noTarget" }]);
});

describe("multi-hit", () => {
  const volley = attack({ kind: "multiHit", hits: "twoToFive", effect: blow(10) });

  test.each([
    [0.34, 2],
    [0.36, 3],
    [0.69, 3],
    [0.71, 4],
    [0.84, 4],
    [0.86, 5],
  ])("with luck %f it hits %i times", async (luck, hits) => {
    const game = await duel({ moves: [volley] }, {}, { luck });
    expect(game.turn().hp("B0")).toEqual([160 - 10 * hits]);
  });

  test("it stops when either creature falls", async () => {
    const ability = { on: "Hit", effect: S.onFoe(blow(100)) };
    const game = await duel({ moves: [volley] }, { ability }, { luck: 0.99 });
    expect(game.turn().hp("A0", "B0")).toEqual([0, 140]);
    const frail = await duel({ moves: [volley] }, {}, { luck: 0.99 });
    frail.set("B0", { hp: 15 });
    expect(frail.turn().story()).toEqual([
      "MoveUsed A0",
      "Hit B0",
      "Hit B0",
      "Fainted B0",
      "BattleFinished",
    ]);
  });
});

test("stages stop at +6 and -6, and are lost on leaving the field", async () => {
  const game = await duel([{ moves: [onSelf(raise({ attack: 4, speed: -4 }))] }, {}]);
  expect(game.turn().turn().heard(B.StatChanged)).toMatchObject([
    { stat: "attack", change: 2, stage: 6, fell: false, byFoe: false },
    { stat: "speed", change: -2, stage: -6, fell: true, byFoe: false },
  ]);
  expect(game.turn().story(B.StatChanged)).toEqual([]);
  expect(game.turn({ to: 1 }).of("A0").stages).toEqual([0, 0, 0, 0, 0, 0, 0]);
});

test.each([
  [0, 0, 0.6],
  [1, 0, 0.8],
  [0, 1, 0.45],
  [-6, 6, 0.2],
])(
  "at accuracy %i against evasion %i, a move of accuracy 60 lands with the chance %f",
  async (a, e, odds) => {
    const game = await duel({ moves: [attack(blow(1), { accuracy: 60 })] });
    game.set("A0", { stages: [0, 0, 0, 0, 0, a, 0] });
    game.set("B0", { stages: [0, 0, 0, 0, 0, 0, e] });
    const outcome = (luck: number) => Object.assign(game, { luck }).turn().story(B.Hit, B.Missed);
    expect([outcome(odds - 0.001), outcome(odds)]).toEqual([["Hit B0"], ["Missed A0"]]);
  },
);

test("a move with no accuracy, or whose sureIf holds, cannot miss", async () => {
  const sure = [{ accuracy: null }, { accuracy: 1, sureIf: { userType: "Plain" } }];
  const game = await duel({ moves: sure.map((it) => attack(blow(1), it)) }, {}, { luck: 0.99 });
  game.set("B0", { stages: [0, 0, 0, 0, 0, 0, 6] });
  expect(game.turn(0).turn(1).hp("B0")).toEqual([158]);
});

describe("protection", () => {
  const guard = onSelf({ kind: "protect" });

  test("it blocks for one turn, and each repeat is a third as likely", async () => {
    const game = await duel({ moves: [guard, IDLE] }, { moves: [attack(blow(10))] }, { luck: 0.3 });
    expect(game.turn().heard(B.MoveFailed)).toMatchObject([{ reason: "protected" }]);
    expect(game.over(3, () => game.of("A0").hp)).toEqual([160, 150, 150]);
    expect(game.turn(1).hp("A0")).toEqual([140]);
  });

  test("it fails for the last to act", async () => {
    const game = await duel({}, { moves: [guard] });
    expect(game.turn().story(B.ProtectionRaised)).toEqual([]);
  });
});

test("chance runs its effect so many times in a hundred", async () => {
  const game = await duel({ moves: [attack({ kind: "chance", percent: 30, effect: blow(10) })] });
  const left = (luck: number) => Object.assign(game, { luck }).turn().of("B0").hp;
  expect([left(0.3), left(0.299)]).toEqual([160, 150]);
});

test.each([
  [{ weather: "rain" }, { weather: "sun" }],
  [{ terrain: "charge" }, { terrain: "none" }],
  [{ status: ["sleep", "paralysis"] }, { status: ["none", "confusion"] }],
  [{ type: "Spirit" }, { type: "Plain" }],
  [{ userType: "Plain" }, { userType: "Spirit" }],
  [{ hpBelow: [2, 3] }, { hpBelow: HALF }],
  [{ justArrived: false }, { justArrived: true }],
  [{ immune: true }, { immune: false }],
  [{}, { weather: "rain", type: "Plain" }],
])("the condition %j holds where %j does not", async (...conditions) => {
  const [effect, otherwise] = [raise({ attack: 1 }), raise({ defence: 1 })];
  const moves = conditions.map((it) =>
    trick({ kind: "condition", if: it, effect, otherwise }, { type: "Plain" }),
  );
  const battle = { weather: "rain", terrain: "charge" } as const;
  const game = await duel({ moves }, { types: ["Spirit"] }, { battle });
  game.set("B0", { hp: 80, status: "paralysis" });
  const raised = [0, 1].map((slot) => game.turn(slot).heard(B.StatChanged)[0].stat);
  expect(raised).toEqual(["attack", "defence"]);
});

test.each([
  ["self", [150, 159]],
  ["foe", [160, 149]],
  ["both", [150, 149]],
])("the target %s lasts only for the effect inside it", async (who, left) => {
  const effect = sequence({ kind: "target", who, effect: blow(10) }, blow(1));
  const game = await duel({ moves: [attack(effect)] });
  expect(game.turn().hp("A0", "B0")).toEqual(left);
});

test("a plugin's kind of effect works in moves, in abilities and for the computer", async () => {
  const siphon = (hp: number) => ({ kind: "siphon", hp });
  const game = await duel(
    { moves: [attack(blow(5)), attack(sequence(siphon(20)))] },
    { ability: { on: "MoveUsed", whose: "foe", effect: S.onFoe(siphon(50)) } },
    { plugins: [vampires], controls: ["computer", "human"] },
  );
  expect(game.turn().hp("A0", "B0")).toEqual([130, 140]);
});
