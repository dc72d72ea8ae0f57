import { definePlugin, defineSystem, Random, readScene } from "tickloom";
import { headlessIo } from "tickloom/io/headless";
import { nodeHost } from "tickloom/io/node";
import { verifyOnline } from "tickloom/io/online";
import { applyImpulse } from "tickloom/systems/physics";
import { expect, test } from "vitest";
import { readGame } from "./game.ts";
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

const say = (tick, player, words) => ({ tick, player, command: "Say", with: { words } });
const onward = definePlugin({
  name: "onward",
  setup: [
    defineSystem({
      name: "onward",
      run: (world) => world.scene.name === "main" && world.loadScene("next.scene.json"),
    }),
  ],
});

test.each([
  ["eight players", () => readGame(8), [3, 8].map((player) => ({ tick: 9, player, tap: "jump" }))],
  ["a stop", readGame, [say(20, 2, "next.scene.json"), say(50, 1, "quit")]],
  ["turns", readGame, [say(9, 1, "turns"), say(undefined, 2, "e4"), say(undefined, 1, "e5")]],
  ["a first scene that loads another", () => readGame(2, [onward]), []],
])("peers end as one, with any delay: %s", async (_, read, inputs) => {
  for (const delay of [0, 3]) {
    const io = headlessIo({ script: { inputs } });
    const { peers, offline, desync } = await verifyOnline(await read(), {
      ticks: 80,
      delay,
      io,
      ...LINK,
    });
    const { tick, hash } = delay === 0 ? offline : peers[0];
    expect([desync, tick >= offline.tick]).toEqual([undefined, true]);
    for (const peer of peers) expect(peer).toMatchObject({ tick, hash });
  }
});

test("a script that one tick's message could not hold is refused, with its tick", async () => {
  const io = headlessIo({ script: { inputs: Array(65).fill(say(7, 2, "hi")) } });
  await expect(verifyOnline(await readGame(), { ticks: 10, io })).rejects.toThrow(
    "Player 2's input for tick 7 cannot go online: an input has from 1 to 64 commands.",
  );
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
