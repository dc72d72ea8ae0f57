import { defineCommand, text, u32, type World } from "tickloom";
import { sha256 } from "./sha256.ts";
import { answerStatusOf, questionIn, SecretAnswers, setEntry } from "./state.ts";

/** In UTF-16 units of JSON. However it is escaped on the way, it fits in one command. */
export const LONGEST_ANSWER = 8192;
/** 128 bits, in hexadecimal. */
const SALT = /^[0-9a-f]{32}$/;
const COMMITMENT = /^[0-9a-f]{64}$/;

/** An answer as JSON, and the random text that keeps it from being guessed by its hash. */
export type SaltedAnswer = { readonly answer: string; readonly salt: string };

/** It names the question and the player, so a copy is of no use to anyone else, or later. */
export function commitmentTo(
  question: number,
  player: number,
  { answer, salt }: SaltedAnswer,
): string {
  return hexOf(sha256(JSON.stringify([question, player, salt, answer])));
}

export function hexOf(words: Iterable<number>): string {
  return Array.from(words, (word) => word.toString(16).padStart(8, "0")).join("");
}

/** Binds a player to an answer without saying what it is. A keeper of secrets sends it. */
export const CommitAnswer = defineCommand({
  name: "CommitAnswer",
  fields: {
    /** Counts the questions that have been asked, from 1. */
    question: u32(),
    commitment: text(),
  },
  refuse(world, { question, commitment }, player) {
    if (question !== questionIn(world)) return "that is not the question that is open";
    if (!COMMITMENT.test(commitment)) return "a commitment is 64 hexadecimal digits";
    return whyNotAnswer(world, player);
  },
  run: (world, { commitment }, player) =>
    setEntry(world, player, { status: "committed", commitment }),
});

/** Says what a player's commitment stood for, once everyone has answered. A keeper of secrets sends it. */
export const RevealAnswer = defineCommand({
  name: "RevealAnswer",
  fields: { answer: text(), salt: text() },
  refuse(world, salted, player) {
    if (answerStatusOf(world, player) !== "revealing")
      return `player ${player} has nothing to reveal now`;
    if (!SALT.test(salted.salt)) return "a salt is 32 hexadecimal digits";
    const commitment = world.read(SecretAnswers).commitments[player - 1];
    return (
      whyTooLong(salted.answer) ??
      (commitmentTo(questionIn(world), player, salted) === commitment
        ? undefined
        : `that is not the answer that player ${player} committed to`)
    );
  },
  run: (world, salted, player) => setEntry(world, player, { status: "revealed", ...salted }),
});

/** Answers in one step and hides nothing: for scripts, tests and players who share a machine. */
export const AnswerOpenly = defineCommand({
  name: "AnswerOpenly",
  fields: {
    /** As JSON. */
    answer: text(),
  },
  refuse: (world, { answer }, player) => whyTooLong(answer) ?? whyNotAnswer(world, player),
  run: (world, { answer }, player) => setEntry(world, player, { status: "committed", answer }),
});

function whyNotAnswer(world: World, player: number): string | undefined {
  const status = answerStatusOf(world, player);
  if (status === "choosing" || status === "committed") return undefined;
  return status === "unasked" ? `player ${player} has not been asked` : "everyone has answered";
}

export function whyTooLong({ length }: string): string | undefined {
  if (length <= LONGEST_ANSWER) return undefined;
  return `an answer is at most ${LONGEST_ANSWER} characters of JSON, not ${length}`;
}
