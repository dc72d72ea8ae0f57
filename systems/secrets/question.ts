import { defineSystem, type Json, type World, z } from "tickloom";
import { sha256 } from "./sha256.ts";
import {
  type AnswerStatus,
  answerStatusOf,
  QuestionNumber,
  questionIn,
  SecretAnswers,
  SecretsRevealed,
  setEntry,
} from "./state.ts";

/**
 * Asks these players for one answer each, which none can learn before all have given theirs. It
 * replaces any question that is open, so with no players it only withdraws that one.
 */
export function askInSecret(world: World, players: readonly number[]): void {
  const asked = players.map((player) => world.input.player(player));
  for (const seat of world.input.players) {
    setEntry(world, seat.number, { status: asked.includes(seat) ? "choosing" : "unasked" });
  }
  world.resource(SecretAnswers).isComplete = false;
  world.storage.set(QuestionNumber, questionIn(world) + 1);
}

/**
 * A player's answer, from `SecretsRevealed` until the next question. It is undefined if they were not
 * asked, or if it does not fit the schema, since a cheat can commit to anything.
 */
export function answerOf<Answer>(
  world: World,
  player: number,
  schema: z.core.$ZodType<Answer>,
): Answer | undefined {
  const { isComplete, answers } = world.read(SecretAnswers);
  return isComplete ? z.safeParse(schema, parsed(answers[player - 1])).data : undefined;
}

export function parsed(json: string): Json | undefined {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** Runs after the tick's commands, so one tick can take the last answer and act on them all. */
export const gatherAnswers = defineSystem({
  name: "gatherAnswers",
  when: (world) => world.read(SecretAnswers).statuses.some((status) => status !== "unasked"),
  run(world) {
    const seats = world.input.players.map(({ number }) => number);
    const asked = seats.filter((player) => answerStatusOf(world, player) !== "unasked");
    const allAre = (status: AnswerStatus) =>
      asked.every((player) => answerStatusOf(world, player) === status);
    for (const player of asked) releaseIfAbsent(world, player);
    if (allAre("committed")) for (const player of asked) bind(world, player);
    if (allAre("revealed")) complete(world, asked);
  },
});

/** Whoever takes the seat may not have the secret. Nothing has been revealed, so they can choose afresh. */
function releaseIfAbsent(world: World, player: number): void {
  if (answerStatusOf(world, player) !== "committed" || world.input.player(player).isPresent) return;
  setEntry(world, player, { status: "choosing" });
}

function bind(world: World, player: number): void {
  const { commitments, answers } = world.read(SecretAnswers);
  const [commitment, answer] = [commitments[player - 1], answers[player - 1]];
  setEntry(world, player, { status: commitment ? "revealing" : "revealed", commitment, answer });
}

function complete(world: World, asked: readonly number[]): void {
  // A lone player could try salts until the dice suited them.
  if (asked.length > 1) world.random.stir(sha256(JSON.stringify(world.read(SecretAnswers).salts)));
  const statuses = world.read(SecretAnswers).statuses.map(() => "unasked");
  Object.assign(world.resource(SecretAnswers), { statuses, isComplete: true });
  world.emit(SecretsRevealed);
}
