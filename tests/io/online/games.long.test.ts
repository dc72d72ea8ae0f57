import { definePlugin, defineSystem, Random, readScene } from "tickloom";
import { headlessIo } from "tickloom/io/headless";
import { nodeHost } from "tickloom/io/node";
import { verifyOnline } from "tickloom/io/online";
import { applyImpulse } from "tickloom/systems/physics";
import { expect, test } from "vitest";
import { Room } from "./support.ts";

const LINK = { latency: 120, jitter: 40, loss: 0.2, duplicates: 0.1 };

test.each([
  ["scenes/battle/duel.scene.json", []],
  ["scenes/maze/classic.scene.json", [{ tick: 5, press: "ArrowLeft" }]],
  [
    "scenes/football/lobby.scene.json",
    [1, 2, 3, 4].map((player) => ({ tick: 10 * player, player, tap: "pass" })),
  ],
])("%s plays online as it does on one machine", async (path, inputs) => {
  const io = headlessIo({ script: { inputs } });
  const verdict = await verifyOnline(await readScene(path, nodeHost), {
    ticks: 300,
    delay: 0,
    io,
    ...LINK,
  });
  expect([verdict.desync, verdict.offline.tick > 0]).toEqual([undefined, true]);
  for (const peer of verdict.peers) expect(peer).toMatchObject(verdict.offline);
});

const kick = defineSystem({
  name: "kick",
  run(world) {
    for (const player of world.input.players) {
      const impulse = { x: player.number === 1 ? 40 : -40, y: 60 };
      if (player.pressed("kick"))
        applyImpulse(world, world.named(`crate ${player.number}`), impulse);
    }
  },
});
const shove = definePlugin({ name: "shove", update: [kick] });

const crate = (_, index) => ({
  name: `crate ${index}`,
  components: {
    Position: { x: 3 * index, y: 30 * index },
    RigidBody: {},
    PhysicsShape: { width: 25, height: 25 },
  },
});
const pile = {
  players: 2,
  plugins: ["physics", "shove"],
  input: { kick: ["Space"] },
  entities: [
    { components: { Position: { y: -40 }, PhysicsShape: { width: 5000, height: 40 } } },
    ...Array.from({ length: 12 }, crate),
  ],
};

test("rigid bodies roll back, and are passed to a player who reloads", async () => {
  const host = { ...nodeHost, plugins: { ...nodeHost.plugins, shove } };
  const room = await Room.playing({ ...LINK, read: () => readScene(pile, host) });
  const random = new Random(1);
  const play = ({ engine }) => random.chance(0.05) && engine.controls.tap("Space");
  await room.play(2000, play);
  await room.reload(room.machines[1]);
  await room.play(500, play);
  await room.until(() => room.statuses.every((status) => status === "playing"), play);
  await room.play(1500, play);
  for (const { session } of room.machines) expect(session.rollbacks).toBeGreaterThan(0);
  await room.expectAgreement(host);
});
