import {
  array,
  bool,
  defineEnum,
  defineEvent,
  defineKey,
  defineResource,
  MOST_PLAYERS,
  oneOf,
  text,
  type World,
  z,
} from "tickloom";

const AnswerStatus = defineEnum(["unasked", "choosing", "committed", "revealing", "revealed"]);

/**
 * - `"unasked"`: no question is open for this player.
 * - `"choosing"`: they have yet to answer.
 * - `"committed"`: they have, and may change their answer while someone is still choosing.
 * - `"revealing"`: everyone has answered, and their machine has yet to say what it was.
 * - `"revealed"`: it has, and another's has not.
 */
export type AnswerStatus = keyof typeof AnswerStatus;

/** What every machine knows of the latest question. Each array is by player, the first at 0. */
export const SecretAnswers = defineResource("SecretAnswers", {
  statuses: array(oneOf(AnswerStatus), MOST_PLAYERS),
  /** The hash that binds a player to an answer. It is empty for one that was given openly. */
  commitments: array(text(), MOST_PLAYERS),
  /** As JSON, once revealed. */
  answers: array(text(), MOST_PLAYERS),
  salts: array(text(), MOST_PLAYERS),
  /** Every answer is in, and the question is closed. */
  isComplete: bool(),
});

/** Everyone who was asked has answered. `answerOf` now gives the answers. */
export const SecretsRevealed = defineEvent("SecretsRevealed");

/** It outlives scenes, so that no answer can be taken for one to a later question. */
export const QuestionNumber = defineKey("secretQuestion", z.int());

export function questionIn(world: World): number {
  return world.storage.getOption(QuestionNumber) ?? 0;
}

/** How far a player has got with the open question. */
export function answerStatusOf(world: World, player: number): AnswerStatus {
  return world.read(SecretAnswers).statuses[player - 1] ?? "unasked";
}

interface Entry {
  readonly status: AnswerStatus;
  readonly commitment?: string;
  readonly answer?: string;
  readonly salt?: string;
}

/** Replaces all that is known of one player's answer. */
export function setEntry(world: World, player: number, entry: Entry): void {
  const { status, commitment = "", answer = "", salt = "" } = entry;
  const { statuses, commitments, answers, salts } = world.read(SecretAnswers);
  Object.assign(world.resource(SecretAnswers), {
    statuses: statuses.with(player - 1, status),
    commitments: commitments.with(player - 1, commitment),
    answers: answers.with(player - 1, answer),
    salts: salts.with(player - 1, salt),
  });
}
