import { Random, readScene } from "tickloom";
import { nodeHost } from "tickloom/io/node";
import { verifyOnline } from "tickloom/io/online";
import { expect, onTestFinished, test, vi } from "vitest";
import { Space } from "../../../systems/physics/space.ts";
import { fidget, Room } from "../../io/online/support.ts";
import { randomPlayer } from "../../scenes/trial.ts";

const LINK = { latency: 60, jitter: 20, loss: 0.05 };

async function read() {
  const scene = await readScene("scenes/examples/physics.scene.json", nodeHost);
  const controls = { walk: { negative: ["KeyA"], positive: ["KeyD"] }, jump: ["Space"] };
  return scene.with({ players: 2, input: { ...controls, blast: ["Pointer"] } });
}

/** From now on, each snapshot of Rapier is altered as it is taken. */
function tamper(alter: (snapshot: Uint8Array) => void) {
  const { save } = Space.prototype;
  const spy = vi.spyOn(Space.prototype, "save").mockImplementation(function (this: Space) {
    const saved = save.call(this);
    alter(saved.snapshot);
    return saved;
  });
  onTestFinished(() => spy.mockRestore());
  return spy;
}

test("peers that roll back end where one machine does", async () => {
  const options = { ticks: 240, delay: 0, io: randomPlayer(1), ...LINK };
  const { peers, offline, desync } = await verifyOnline(await read(), options);
  expect(desync).toBeUndefined();
  expect(peers.map(({ hash }) => hash)).toEqual([offline.hash, offline.hash]);
  expect(Math.max(...peers.map(({ rollbacks }) => rollbacks))).toBeGreaterThan(0);
});

test("a player who joins in mid-collapse, from a snapshot, stays in step", async () => {
  const room = new Room({ read, session: { startWith: 1 }, ...LINK });
  const play = fidget(new Random(1));
  await room.join(1);
  await room.play(1400, play);
  const late = await room.join(2);
  await room.until(() => late.session.status === "playing", play);
  await room.play(2000, play);
  await room.expectAgreement(nodeHost);
});

test("a joiner refuses a snapshot that Rapier cannot use, and Rapier still works", async () => {
  const room = new Room({ read, session: { startWith: 1, window: 0 } });
  await room.join(1);
  await room.play(500);
  const spy = tamper((snapshot) => snapshot.fill(255, 2000, 3000));
  const late = await room.join(2);
  await room.until(() => late.session.status !== "joining" && late.session.status !== "lobby");
  spy.mockRestore();
  expect(late.session.reason).toContain("Rapier's snapshot, which is damaged");
  const { peers, offline } = await verifyOnline(await read(), { ticks: 30, delay: 0 });
  expect(peers[0].hash).toBe(offline.hash);
});
