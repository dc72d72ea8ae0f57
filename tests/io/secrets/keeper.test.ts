import { hashWorld } from "tickloom";
import { answerStatusOf } from "tickloom/systems/secrets";
import { expect, test } from "vitest";
import { SecretAnswers } from "../../../systems/secrets/state.ts";
import { readHands, Shown } from "../../systems/secrets/game.ts";
import { SecretRoom } from "./support.ts";

async function table(game = {}, options = {}) {
  const scene = await readHands(game);
  const room = new SecretRoom({ read: () => scene, latency: 60, ...options });
  const [first, second] = [await room.join(1, options.first), await room.join(2)];
  await room.play(800);
  return { room, first, second };
}

async function expectHands(room, hands) {
  const shown = () => room.machines.map(({ engine }) => engine.world.read(Shown));
  await room.until(() => shown().every(({ rounds }) => rounds === 1), undefined, 5000);
  expect(shown().map((it) => it.hands)).toEqual(room.machines.map(() => hands));
}

const hasHeard = ({ received }, word: string) => received.some((bytes) => bytes.includes(word));

test("an answer stays at home until the other's commitment is confirmed, not merely known", async () => {
  const { room, first, second } = await table({ waits: false });
  first.keeper.answer("scissors");
  await room.play(1000);
  expect(hasHeard(second, "scissors")).toBe(false);
  // The second hears nothing now, so its own commitment is only in its predicted world.
  room.network.silence(second.id, 1500);
  second.keeper.answer("paper");
  await room.play(1000);
  expect(answerStatusOf(second.engine.world, 2)).toBe("revealing");
  expect(second.engine.world.read(SecretAnswers).answers.join("")).toBe("");
  await expectHands(room, ["scissors", "paper"]);
  expect(hasHeard(second, "scissors")).toBe(true);
});

test("the same answer has a new commitment each time", async () => {
  const { room, first, second } = await table();
  const seen = new Set();
  for (let times = 0; times < 3; times++) {
    first.keeper.answer("rock");
    await room.play(400);
    seen.add(second.engine.world.read(SecretAnswers).commitments[0]);
  }
  expect(seen.size).toBe(3);
});

test("a change of mind that comes too late leaves the first answer standing", async () => {
  const { room, first, second } = await table();
  first.keeper.answer("rock");
  await room.play(400);
  second.keeper.answer("paper");
  await room.until(() => answerStatusOf(first.engine.world, 1) === "revealing");
  first.keeper.answer("scissors");
  expect(first.keeper.given).toBe("rock");
  await expectHands(room, ["rock", "paper"]);
  expect(first.keeper.given).toBeUndefined();
});

test("while the other has yet to reveal, `given` is the answer that counted", async () => {
  const { room, first, second } = await table();
  first.keeper.answer("rock");
  await room.play(400);
  second.keeper.answer("paper");
  second.session.secrets.delete("tickloom:answers");
  await room.until(() => answerStatusOf(first.engine.world, 1) === "revealing");
  first.keeper.answer("scissors");
  await room.until(() => answerStatusOf(first.engine.world, 1) === "revealed");
  expect(first.keeper.given).toBe("rock");
});

test.each([0, 1].flatMap((who) => [20, 90, 150, 210, 270].map((ms) => [who, ms])))(
  "machine %i comes back from a reload %i ms after both have answered",
  async (who, ms) => {
    const { room, first, second } = await table();
    first.keeper.answer("rock");
    second.keeper.answer("paper");
    await room.play(ms);
    await room.reload([first, second][who]);
    await expectHands(room, ["rock", "paper"]);
    await room.play(1500);
    expect(room.statuses).toEqual(["playing", "playing"]);
    expect(new Set(room.machines.map(({ engine }) => hashWorld(engine.world))).size).toBe(1);
  },
);

test("a reload keeps an answer that the other has yet to match", async () => {
  const { room, first, second } = await table();
  first.keeper.answer("rock");
  await room.play(400);
  const back = await room.reload(first);
  await room.play(2000);
  expect([back.keeper.given, answerStatusOf(second.engine.world, 1)]).toEqual([
    "rock",
    "committed",
  ]);
  expect(hasHeard(second, "rock")).toBe(false);
});

test("a press just after a reload, before the seat is back, loses no answer", async () => {
  const { room, first, second } = await table();
  first.keeper.answer("rock");
  await room.play(400);
  const back = await room.reload(first);
  await room.until(() => back.session.status === "watching");
  back.keeper.answer("scissors");
  second.keeper.answer("paper");
  await expectHands(room, ["rock", "paper"]);
});

test("a shelf that is full does not stop play", async () => {
  const setItem = () => {
    throw new DOMException("full", "QuotaExceededError");
  };
  const { room, first, second } = await table(
    {},
    { first: { secrets: { getItem: () => null, setItem } } },
  );
  first.keeper.answer("rock");
  second.keeper.answer("paper");
  await expectHands(room, ["rock", "paper"]);
});
