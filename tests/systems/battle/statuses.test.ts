import * as B from "tickloom/components/battle";
import { expect, test } from "vitest";
import { attack, blow, duel, IDLE, inflict, onSelf, trick } from "./support.ts";

const TAP = attack(blow(10));
/** The second side suffers the status before its first move. Its foe has IDLE in slot 1. */
const afflicted = (status: string, luck: number) =>
  duel({ moves: [trick(inflict(status)), IDLE] }, [{ moves: [TAP] }, {}], { luck });

test.each([
  ["burn", [150, 140, 130]],
  ["poison", [140, 120, 100]],
  ["badPoison", [150, 130, 100]],
])("%s wears a creature down to %j", async (status, left) => {
  const game = await afflicted(status, 0.5);
  expect(game.over(3, () => game.of("B0").hp)).toEqual(left);
});

test("bad poison spares the benched, and starts over when they return", async () => {
  const game = await afflicted("badPoison", 0.5);
  game.turn().turn().turn(1, { to: 1 }).turn(1, { to: 0 });
  expect(game.of("B0")).toMatchObject({ hp: 120, status: "badPoison" });
});

test("a burn halves physical damage only", async () => {
  const moves = ["physical", "special"].map((category) => ({ power: 80, category }));
  const game = await duel({ moves });
  game.set("A0", { status: "burn" });
  expect([0, 1].map((slot) => game.turn(slot).heard(B.Hit)[0].amount)).toEqual([17, 34]);
});

test("paralysis costs one move in four, but not its PP", async () => {
  const game = await afflicted("paralysis", 0.249);
  expect(game.turn().heard(B.MovePrevented)).toMatchObject([{ status: "paralysis" }]);
  game.luck = 0.25;
  expect([game.turn().hp("A0"), game.of("B0").pp[0]]).toEqual([[150], 9]);
});

test.each([
  [0.1, 1],
  [0.5, 2],
  [0.9, 3],
])("with luck %f, sleep costs %i moves", async (luck, lost) => {
  const game = await afflicted("sleep", luck);
  game.over(lost, () => {});
  expect([game.hp("A0"), game.of("B0").status]).toEqual([[160], "sleep"]);
  expect(game.turn(1).story(B.StatusCured, B.Hit)).toEqual(["StatusCured B0", "Hit A0"]);
});

test("the frozen thaw one time in five, or when fire hits them", async () => {
  const game = await afflicted("freeze", 0.2);
  expect(game.turn().turn().hp("A0")).toEqual([160]);
  game.luck = 0.199;
  expect([game.turn().hp("A0"), game.of("B0").status]).toEqual([[150], "none"]);

  const warmed = await duel({ moves: [TAP, attack(blow(10), { type: "Fire" })] });
  warmed.set("B0", { status: "freeze" });
  expect([0, 1].map((slot) => warmed.turn(slot).of("B0").status)).toEqual(["freeze", "none"]);
});

test("confusion turns a third of moves on the user, until it passes", async () => {
  const game = await afflicted("confusion", 0.329);
  expect(game.turn().heard(B.Hurt)).toMatchObject([
    { creature: "B0", amount: 18, cause: "confusion" },
  ]);
  game.luck = 0.33;
  expect(game.turn(1).story(B.StatusCured, B.Hit)).toEqual(["Hit A0"]);
  expect(game.turn(1).story(B.StatusCured, B.Hit)).toEqual(["StatusCured B0", "Hit A0"]);
});

test("confusion comes on top of a status, and only it ends on leaving", async () => {
  const game = await afflicted("confusion", 0.9);
  game.set("B0", { status: "paralysis" });
  expect(game.turn().of("B0").confusionTurns).toBe(4);
  expect(game.turn(1, { to: 1 }).of("B0")).toMatchObject({
    status: "paralysis",
    confusionTurns: 0,
  });
});

test("a flinch costs only a move that is yet to come this turn", async () => {
  const game = await afflicted("flinch", 0.5);
  expect(game.turn().heard(B.MovePrevented)).toMatchObject([{ creature: "B0", status: "flinch" }]);
  const late = await duel({ moves: [TAP] }, { moves: [trick(inflict("flinch"))] });
  expect(late.turn().turn().hp("B0")).toEqual([140]);
});

test("a second status does not take", async () => {
  const game = await afflicted("burn", 0.5);
  game.set("B0", { status: "paralysis" });
  expect(game.turn().of("B0").status).toBe("paralysis");
});

test.each([
  ["burn", "Fire"],
  ["poison", "Venom"],
  ["badPoison", "Metal"],
  ["paralysis", "Spark"],
  ["freeze", "Frost"],
])("%s does not take on %s", async (status, type) => {
  const game = await duel({ moves: [trick(inflict(status))] }, { types: ["Plain", type] });
  expect(game.turn().of("B0").status).toBe("none");
});

test("a cure lifts what it lists, and by default all but confusion", async () => {
  const cures = [{ status: ["poison"] }, {}, { status: ["confusion"] }];
  const game = await duel({ moves: cures.map((it) => onSelf({ kind: "cure", ...it })) });
  game.set("A0", { status: "burn", confusionTurns: 5 });
  const cured = [0, 1, 2].map((slot) => game.turn(slot).heard(B.StatusCured)[0]?.status);
  expect(cured).toEqual([undefined, "burn", "confusion"]);
});

test("the faster creature suffers first, so the slower can win by it", async () => {
  const game = await duel({});
  for (const name of ["A0", "B0"] as const) game.set(name, { hp: 1, status: "poison" });
  expect([game.turn().field.result, game.hp("B0")]).toEqual(["second", [1]]);
});
