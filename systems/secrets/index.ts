import { definePlugin } from "tickloom";
import { AnswerOpenly, CommitAnswer, RevealAnswer } from "./commands.ts";
import { gatherAnswers } from "./question.ts";
import { SecretAnswers, SecretsRevealed } from "./state.ts";

export { answerOf, askInSecret } from "./question.ts";
export { type AnswerStatus, answerStatusOf, SecretsRevealed } from "./state.ts";

/** Choices that players make at the same time, with none able to learn another's first, even online. */
export const secrets = definePlugin({
  name: "secrets",
  resources: [SecretAnswers],
  events: [SecretsRevealed],
  commands: [CommitAnswer, RevealAnswer, AnswerOpenly],
  early: [gatherAnswers],
});
