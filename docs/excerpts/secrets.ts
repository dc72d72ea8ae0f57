import { definePlugin, defineResource, defineSystem, text, watch, z } from "tickloom";
import type { Stage } from "tickloom/io/browser";
import { SecretKeeper } from "tickloom/io/secrets";
import { answerOf, askInSecret, SecretsRevealed, secrets } from "tickloom/systems/secrets";

export const Round = defineResource("Round", { shown: text() });

const Hand = z.enum(["rock", "paper", "scissors"]);

export const hands = definePlugin({
  name: "hands",
  requires: [secrets],
  resources: [Round],
  setup: [defineSystem({ name: "ask", run: (world) => askInSecret(world, [1, 2]) })],
  watchers: [
    watch(SecretsRevealed, (world) => {
      const [first, second] = [1, 2].map((player) => answerOf(world, player, Hand) ?? "nothing");
      world.resource(Round).shown = `${first} against ${second}`;
    }),
  ],
});

export function offerRock(stage: Stage, button: HTMLButtonElement): void {
  const keeper = new SecretKeeper(stage);
  button.onclick = () => keeper.answer("rock");
}
