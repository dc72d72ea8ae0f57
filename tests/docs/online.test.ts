import { Engine, readScene } from "tickloom";
import { nodeHost } from "tickloom/io/node";
import { Session, SimulatedNetwork } from "tickloom/io/online";
import { expect, test, vi } from "vitest";
import * as manual from "../../docs/excerpts/online.ts";

const table = (showing = 0) =>
  readScene(
    {
      players: 2,
      entities: [],
      plugins: [manual.cards],
      input: { go: ["KeyD"] },
      resources: { Round: { showing } },
    },
    nodeHost,
  );

test("a session tells of its status, on the real clock", async () => {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  const transport = new SimulatedNetwork().join({ player: 1 });
  const session = manual.playOnline(new Engine(await table()), transport, "cards");
  session.start();
  await expect.poll(() => session.confirmedTick).toBeGreaterThan(0);
  session.leave();
  expect(log.mock.calls).toEqual([
    ["playing", ""],
    ["closed", "You have left the match."],
  ]);
  log.mockRestore();
});

test("a key that one player holds is held on the other machine", async () => {
  const [, second] = manual.playSimulated(await table());
  expect([second.status, second.engine.input.player(1).held("go")]).toEqual(["playing", true]);
});

test("a card is shown once the confirmed world asks for it", async () => {
  const network = new SimulatedNetwork({ latency: 50 });
  const scene = await table(2);
  const [first, second] = [1, 2].map(
    (player) =>
      new Session(new Engine(scene), network.join({ player }), { game: "", clock: network.clock }),
  );
  second.onChange(() => second.player && manual.keepUntilAsked(second, "ace"));
  network.clock.advance(1000);
  expect(first.engine.world.read(manual.Round)).toEqual({ showing: 0, card: "ace" });
});
