import {
  array,
  definePlugin,
  defineResource,
  defineSystem,
  readScene,
  text,
  u32,
  watch,
  z,
} from "tickloom";
import { answerOf, askInSecret, SecretsRevealed, secrets } from "tickloom/systems/secrets";

const Hand = z.enum(["rock", "paper", "scissors"]);

export const Shown = defineResource("Shown", {
  hands: array(text(), 2),
  rounds: u32(),
  die: u32(),
});

/** Asks `players` for a hand, again and again. Its world waits between inputs, unless `waits` is false. */
export function readHands({ players = [1, 2], waits = true } = {}) {
  const hands = definePlugin({
    name: "hands",
    requires: [secrets],
    resources: [Shown],
    setup: [defineSystem({ name: "ask", run: (world) => askInSecret(world, players) })],
    late: [defineSystem({ name: "wait", run: (world) => waits && world.waitForInput() })],
    watchers: [
      watch(SecretsRevealed, (world) => {
        const shown = world.resource(Shown);
        shown.hands = [1, 2].map((player) => answerOf(world, player, Hand) ?? "none");
        shown.die = world.random.integer(1, 1e9);
        shown.rounds++;
        askInSecret(world, players);
      }),
    ],
  });
  return readScene({ players: 2, plugins: [hands], entities: [] });
}
