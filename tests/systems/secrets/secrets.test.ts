import { createHash } from "node:crypto";
import { CommandRefused, Engine, z } from "tickloom";
import { SecretKeeper } from "tickloom/io/secrets";
import { answerOf, answerStatusOf } from "tickloom/systems/secrets";
import { expect, test } from "vitest";
import {
  AnswerOpenly,
  CommitAnswer,
  commitmentTo,
  hexOf,
  RevealAnswer,
} from "../../../systems/secrets/commands.ts";
import { sha256 } from "../../../systems/secrets/sha256.ts";
import { readHands, Shown } from "./game.ts";

const salted = (hand: string, digit = "a") => ({
  answer: JSON.stringify(hand),
  salt: digit.repeat(32),
});
const [ROCK, PAPER] = [salted("rock"), salted("paper", "b")];

async function table(options = {}) {
  const engine = new Engine(await readHands(options));
  let refusal: string | undefined;
  engine.watch(CommandRefused, ({ reason }) => {
    refusal = reason;
  });
  /** Gives the reason if it is refused. */
  function send(command, values, player: number) {
    refusal = undefined;
    engine.send(command, values, player);
    engine.step();
    return refusal;
  }
  return {
    engine,
    send,
    commit: (player, answer, question = 1) =>
      send(CommitAnswer, { question, commitment: commitmentTo(question, player, answer) }, player),
    reveal: (player, answer) => send(RevealAnswer, answer, player),
    statuses: () => [1, 2].map((player) => answerStatusOf(engine.world, player)),
    shown: () => engine.world.read(Shown),
  };
}

test("the hash is SHA-256, at every length around a block's end", () => {
  const texts = Array.from({ length: 200 }, (_, length) => "x".repeat(length));
  for (const text of [...texts, "é😀".repeat(3000)]) {
    expect(hexOf(sha256(text))).toBe(createHash("sha256").update(text).digest("hex"));
  }
});

test("answers are revealed after the last commitment, and read after the last reveal", async () => {
  const { engine, commit, reveal, statuses, shown } = await table();
  commit(1, ROCK);
  expect(statuses()).toEqual(["committed", "choosing"]);
  expect(reveal(1, ROCK)).toBe("player 1 has nothing to reveal now");
  commit(2, PAPER);
  reveal(1, ROCK);
  expect(statuses()).toEqual(["revealed", "revealing"]);
  expect(answerOf(engine.world, 1, z.string())).toBeUndefined();
  reveal(2, PAPER);
  expect(shown().hands).toEqual(["rock", "paper"]);
});

test("an answer can be changed until everyone has one, and then by no means", async () => {
  const { engine, send, commit, reveal, shown } = await table();
  commit(2, PAPER);
  commit(2, ROCK);
  commit(1, ROCK);
  reveal(1, ROCK);
  engine.controls.player(2).leave();
  engine.step();
  engine.controls.player(2).join();
  expect(commit(2, PAPER)).toBe("everyone has answered");
  expect(send(AnswerOpenly, { answer: PAPER.answer }, 2)).toBe("everyone has answered");
  for (const other of [PAPER, salted("paper"), salted("rock", "b")]) {
    expect(reveal(2, other)).toBe("that is not the answer that player 2 committed to");
  }
  reveal(2, ROCK);
  expect(shown().hands).toEqual(["rock", "rock"]);
});

test("a copy of another's commitment cannot be opened, and neither can one to an earlier question", async () => {
  const { send, commit, reveal } = await table();
  commit(1, ROCK);
  send(CommitAnswer, { question: 1, commitment: commitmentTo(1, 1, ROCK) }, 2);
  reveal(1, ROCK);
  expect(reveal(2, ROCK)).toBe("that is not the answer that player 2 committed to");

  const later = await table();
  for (const player of [1, 2]) later.send(AnswerOpenly, { answer: ROCK.answer }, player);
  expect(later.commit(1, ROCK)).toBe("that is not the question that is open");
  later.send(CommitAnswer, { question: 2, commitment: commitmentTo(1, 1, ROCK) }, 1);
  later.commit(2, ROCK, 2);
  expect(later.reveal(1, ROCK)).toBe("that is not the answer that player 1 committed to");
});

test("whoever leaves before all have answered is asked afresh", async () => {
  const { engine, commit, statuses } = await table();
  commit(1, ROCK);
  engine.controls.player(1).leave();
  commit(2, PAPER);
  expect(statuses()).toEqual(["choosing", "committed"]);
});

test("the dice depend on each salt, unless one player alone could pick them", async () => {
  async function dieFor(...digits: string[]) {
    const players = digits.map((_, index) => index + 1);
    const { commit, reveal, shown } = await table({ players });
    for (const step of [commit, reveal]) {
      for (const player of players) step(player, salted("rock", digits[player - 1]));
    }
    return shown().die;
  }
  expect(
    new Set([await dieFor("a", "b"), await dieFor("c", "b"), await dieFor("a", "c")]).size,
  ).toBe(3);
  expect(await dieFor("a")).toBe(await dieFor("b"));
});

test("what is malformed is refused, and an answer that does not fit the schema is none", async () => {
  const { engine, send, shown } = await table({ players: [1] });
  expect(send(CommitAnswer, { question: 1, commitment: "" }, 1)).toMatch("64 hexadecimal digits");
  expect(send(AnswerOpenly, { answer: "1" }, 2)).toBe("player 2 has not been asked");
  expect(send(AnswerOpenly, { answer: "1".repeat(8193) }, 1)).toMatch("at most 8192 characters");
  expect(() => new SecretKeeper({ engine }).answer("x".repeat(8191))).toThrow("not 8193.");
  for (const answer of ['"well"', "{", "[".repeat(8000)]) send(AnswerOpenly, { answer }, 1);
  expect(shown()).toMatchObject({ hands: ["none", "none"], rounds: 3 });
});

test("offline, a keeper answers for any player", async () => {
  const { engine, shown } = await table();
  const keeper = new SecretKeeper({ engine });
  keeper.answer("paper", 2);
  keeper.answer("rock");
  engine.step();
  expect(shown().hands).toEqual(["rock", "paper"]);
});
