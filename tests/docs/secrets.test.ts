import { Engine, readScene } from "tickloom";
import { headlessIo } from "tickloom/io/headless";
import { expect, test } from "vitest";
import * as manual from "../../docs/excerpts/secrets.ts";

test("a button answers for one player, and a script for the other", async () => {
  const scene = await readScene({ players: 2, plugins: [manual.hands], entities: [] });
  const entry = { tick: 1, player: 2, command: "AnswerOpenly", with: { answer: '"paper"' } };
  const io = headlessIo({ script: { version: 1, inputs: [entry] } });
  const engine = new Engine(scene, { io });
  const button = {};
  manual.offerRock({ engine }, button);
  button.onclick();
  engine.step();
  expect(engine.world.read(manual.Round).shown).toBe("rock against paper");
});
